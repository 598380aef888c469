/** Home, and the addresses that usually lead there. */
const TOWARDS_HOME = /^\/($|login$|home\/)/;

/** Fetches the scripts of the admin, and Home's if it is next. The build lists them in the page. */
export function fetchAdminScripts(): void {
  const { content } = document.getElementById('admin-scripts') as HTMLTemplateElement;
  const wanted = TOWARDS_HOME.test(location.pathname) ? 'link' : 'link:not([data-home])';
  document.head.append(...content.querySelectorAll(wanted));
}
