import AccountBalanceOutlined from '@mui/icons-material/AccountBalanceOutlined';
import AccountTreeOutlined from '@mui/icons-material/AccountTreeOutlined';
import AdminPanelSettingsOutlined from '@mui/icons-material/AdminPanelSettingsOutlined';
import ApartmentOutlined from '@mui/icons-material/ApartmentOutlined';
import BadgeOutlined from '@mui/icons-material/BadgeOutlined';
import CategoryOutlined from '@mui/icons-material/CategoryOutlined';
import CelebrationOutlined from '@mui/icons-material/CelebrationOutlined';
import ConfirmationNumberOutlined from '@mui/icons-material/ConfirmationNumberOutlined';
import DescriptionOutlined from '@mui/icons-material/DescriptionOutlined';
import EventAvailableOutlined from '@mui/icons-material/EventAvailableOutlined';
import HealthAndSafetyOutlined from '@mui/icons-material/HealthAndSafetyOutlined';
import HistoryOutlined from '@mui/icons-material/HistoryOutlined';
import HomeOutlined from '@mui/icons-material/HomeOutlined';
import InsertChartOutlined from '@mui/icons-material/InsertChartOutlined';
import Inventory2Outlined from '@mui/icons-material/Inventory2Outlined';
import ListAltOutlined from '@mui/icons-material/ListAltOutlined';
import LocalHospitalOutlined from '@mui/icons-material/LocalHospitalOutlined';
import MonitorHeartOutlined from '@mui/icons-material/MonitorHeartOutlined';
import NotificationsOutlined from '@mui/icons-material/NotificationsOutlined';
import SchoolOutlined from '@mui/icons-material/SchoolOutlined';
import SendOutlined from '@mui/icons-material/SendOutlined';
import TuneOutlined from '@mui/icons-material/TuneOutlined';
import ViewCarouselOutlined from '@mui/icons-material/ViewCarouselOutlined';
import VolunteerActivismOutlined from '@mui/icons-material/VolunteerActivismOutlined';
import WarningAmberOutlined from '@mui/icons-material/WarningAmberOutlined';
import WidgetsOutlined from '@mui/icons-material/WidgetsOutlined';
import WorkspacePremiumOutlined from '@mui/icons-material/WorkspacePremiumOutlined';
import type { SvgIconProps } from '@mui/material';
import type { ComponentType, ReactNode } from 'react';
import type { IconName } from '@/config';

const icons: Record<IconName, ComponentType<SvgIconProps>> = {
  activity: CelebrationOutlined,
  admin: AdminPanelSettingsOutlined,
  appointment: EventAvailableOutlined,
  banner: ViewCarouselOutlined,
  box: Inventory2Outlined,
  campus: ApartmentOutlined,
  category: CategoryOutlined,
  coupon: ConfirmationNumberOutlined,
  department: AccountTreeOutlined,
  doctor: BadgeOutlined,
  document: DescriptionOutlined,
  health: MonitorHeartOutlined,
  home: HomeOutlined,
  hospital: LocalHospitalOutlined,
  institution: AccountBalanceOutlined,
  list: ListAltOutlined,
  log: HistoryOutlined,
  message: SendOutlined,
  miniProgram: WidgetsOutlined,
  notice: NotificationsOutlined,
  school: SchoolOutlined,
  service: VolunteerActivismOutlined,
  settings: TuneOutlined,
  skill: WorkspacePremiumOutlined,
  statistics: InsertChartOutlined,
  tooth: HealthAndSafetyOutlined,
  warning: WarningAmberOutlined,
};

export function PageIcon({
  icon,
  ...props
}: { readonly icon: IconName } & SvgIconProps): ReactNode {
  const Icon = icons[icon];
  return <Icon {...props} />;
}
