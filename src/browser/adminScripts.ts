/** Fetches the scripts of the admin and Home, and runs none. The build lists them in the page. */
export function fetchAdminScripts(): void {
  const list = document.getElementById('admin-scripts') as HTMLTemplateElement;
  document.head.append(list.content);
}
