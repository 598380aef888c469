import { useEffect } from 'react';
import { useNotificationContext, useTranslate } from 'react-admin';
import { toast } from '.';

/** Shows react-admin's text notifications as the product's toasts. */
export function NotificationBridge(): null {
  const { notifications, setNotifications } = useNotificationContext();
  const translate = useTranslate();
  useEffect(() => {
    if (notifications.length === 0) {
      return;
    }
    for (const { message, type, notificationOptions } of notifications) {
      if (typeof message === 'string') {
        toast(translate(message, notificationOptions?.messageArgs), type);
      }
    }
    setNotifications((waiting) => waiting.filter((one) => !notifications.includes(one)));
  }, [notifications, setNotifications, translate]);
  return null;
}
