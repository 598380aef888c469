// The frame's parts, found as a user finds them.

export function frameOf(page) {
  const sidebar = page.getByRole('navigation', { name: /主菜单|Main menu/ });
  const tab = (name) => page.getByRole('tab', { name });
  return {
    sidebar,
    tab,
    tabs: page.getByRole('tab'),
    /** The page on show. Hidden ones have no role. */
    pane: page.getByRole('tabpanel'),
    question: page.getByRole('alertdialog'),
    open: (name) => sidebar.getByRole('link', { name, exact: true }).click(),
    answer: (name) => page.getByRole('alertdialog').getByRole('button', { name }).click(),
    onTab: async (name, item) => {
      await tab(name).click({ button: 'right' });
      await page.getByRole('menuitem', { name: item }).click();
    },
    userMenu: async (item) => {
      await page.getByRole('button', { name: /用户菜单|User menu/ }).click();
      await page.getByRole('menuitem', { name: item }).click();
    },
    choose: async (button, choice) => {
      await page.getByRole('banner').getByRole('button', { name: button }).click();
      await page.getByRole('menuitemradio', { name: choice }).click();
    },
  };
}

/** Goes to an address without loading the application again, as the browser's Forward button does. */
export function goWithin(page, address) {
  return page.evaluate((to) => {
    const state = { idx: history.state.idx + 1, key: String(Math.random()) };
    history.pushState(state, '', to);
    dispatchEvent(new PopStateEvent('popstate', { state }));
  }, address);
}
