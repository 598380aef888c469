export { formatTime } from '../config/calendar';
