// The baseline: react-admin with one resource, one list and its own login page.
import { Admin, Datagrid, fetchUtils, List, Resource, TextField } from 'react-admin';
import { createRoot } from 'react-dom/client';

const authProvider = {
  async login(credentials) {
    const body = JSON.stringify(credentials);
    const { json } = await fetchUtils.fetchJson('/api/login', { method: 'POST', body });
    localStorage.setItem('token', JSON.stringify(json.token));
  },
  async logout() {
    localStorage.removeItem('token');
  },
  async checkAuth() {
    if (!localStorage.getItem('token')) {
      throw new Error('Not signed in');
    }
  },
  async checkError() {},
};

const dataProvider = {
  getList: async (resource) => (await fetchUtils.fetchJson(`/api/${resource}`)).json,
};

function Schools() {
  return (
    <List>
      <Datagrid>
        <TextField source="name" />
        <TextField source="type" />
        <TextField source="regionCode" />
        <TextField source="hospitalId" />
        <TextField source="contact" />
        <TextField source="phone" />
      </Datagrid>
    </List>
  );
}

createRoot(document.getElementById('root')).render(
  <Admin authProvider={authProvider} dataProvider={dataProvider} disableTelemetry>
    <Resource name="schools" list={Schools} />
  </Admin>,
);
