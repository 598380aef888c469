import { http, HttpResponse } from 'msw';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { answerWith, api, ok, openPage, refuse } from './harness';

const doctor = {
  id: 4,
  name: '陈医生',
  role: 4,
  gov: true,
  supervise: false,
  hospitalId: 1,
  territory: '330000',
  avatar: null,
};
const campuses = [{ id: 1, name: '总院' }];
const credentials = { phone: '１２８ 0000 0004', password: 'demo1234' };
const BACK_TO_LOGIN = '/login?redirect=%2Forg%2Fdoctor%3Fpage%3D2';
const USER_KEYS = [
  'token',
  'userInfo',
  'permissions',
  'defaultRoute',
  'departmentTree',
  'cts',
  'user:tabs',
];
const COMPUTER_KEYS = ['columns-doctor', 'device', 'layout-setting'];

const sealant = { id: 1, name: '窝沟封闭', type: 1 };
const fluoride = { id: 2, name: '局部涂氟', type: 2 };
const pathogens = Array.from({ length: 200 }, (_, index) => ({ id: index + 1, children: [] }));

function serveSession(user, otherwise = () => ok(), viewable = [fluoride]) {
  return answerWith(({ line, query: { page = 1, perPage = 99 } }) => {
    const paged = (all) => ({
      list: all.slice((page - 1) * perPage, page * perPage),
      total: all.length,
    });
    const data = {
      'GET /api/sys/user/info': user,
      'GET /api/sys/hospital/options/campus': campuses,
      'GET /api/fad/etiology/tree': paged(pathogens),
      'GET /api/fad/model/type/list/all': paged([sealant, fluoride]),
      'GET /api/fad/model/type/list/self/viewed': paged(viewable),
      'GET /api/fad/model/type/list/self': paged([sealant]),
      'GET /api/fad/model/year/list': [2026, 2025],
    }[line];
    return data ? ok(data) : otherwise();
  });
}

async function usedPage(address?: string) {
  const page = await openPage(address);
  [...USER_KEYS, ...COMPUTER_KEYS].forEach((key) => page.writeStored(key, 'old'));
  page.watchSession();
  return page;
}

const storedKeys = () => Object.keys(localStorage).sort();
const wentTo = () => vi.mocked(location).replace.mock.calls.flat();
const reloads = () => vi.mocked(location).reload.mock.calls.length;

async function toastsOfNextPage() {
  const next = await openPage('http://zj.localhost/login');
  next.showCarriedToast();
  return next.shown();
}

describe('the deployment', () => {
  test.each([
    ['hn.localhost', 'hn'],
    ['children.localhost', 'children'],
    ['other.localhost', 'national'],
  ])('of %s is %s', async (host, name) => {
    expect((await openPage(`http://${host}:8080/`)).currentDeployment().name).toBe(name);
  });

  test('is refused by name when none takes the host, or the file is not one', async () => {
    await expect(openPage('http://x.localhost/', { hosts: [] })).rejects.toThrow(
      '域名 x.localhost 尚未配置站点',
    );
    const { loadSite } = await openPage();
    api.use(http.get('*/deployments.json', () => HttpResponse.json({ message: 'Not found' })));
    await expect(loadSite()).rejects.toThrow('无法读取站点配置');
  });
});

describe('signing in', () => {
  test('sends the credentials, and keeps nothing of the last user', async () => {
    const { authProvider, readStored } = await usedPage('http://zj.localhost/login?unionid=u1');
    const calls = answerWith(() => ok('new-token'));
    await authProvider.login(credentials);
    expect(calls).toMatchObject([
      {
        line: 'POST /api/login/password',
        headers: { device: 'old' },
        body: { phone: '12800000004', password: 'demo1234', unionid: 'u1', province: 'zj' },
      },
    ]);
    expect(storedKeys()).toEqual([...COMPUTER_KEYS, 'token', 'user:unlock']);
    expect(readStored('token')).toBe('new-token');
  });

  test.each([
    ['/org/doctor?page=2#top', '/org/doctor?page=2#top'],
    ['https://other.localhost/x', '/'],
    ['//other.localhost/x', '/'],
    ['/\\other.localhost/x', '/'],
    ['/\t/other.localhost/x', '/'],
    ['/.//other.localhost/x', '/'],
    ['javascript:void 0', '/'],
    ['//', '/'],
    ['/login?redirect=/login', '/'],
  ])('with the redirect %j leads to %s', async (redirect, address) => {
    const { signIn } = await openPage(
      `http://zj.localhost/login?${new URLSearchParams({ redirect })}`,
    );
    answerWith(() => ok('token'));
    await signIn(credentials);
    expect(wentTo()).toEqual([address]);
  });
});

describe('the session', () => {
  test('holds the user, tags and dictionaries, which are fetched once', async () => {
    const { authProvider, reloadSession, currentSession, readStored } = await openPage();
    const calls = serveSession({ ...doctor, role: 9, supervise: true });
    await reloadSession();
    const tags = ['doctor', 'statistics', 'tufu', 'supervise', '通知管理'];
    expect(await authProvider.getPermissions({})).toEqual(tags);
    expect(await authProvider.getIdentity()).toEqual({ id: 4, fullName: '陈医生' });
    expect(currentSession()).toMatchObject({
      viewer: { role: 4, edition: 'government', hospitalId: 1 },
      groups: { anyAdmin: false },
      dictionaries: {
        campusOptions: campuses,
        pathogens,
        allModelTypes: [sealant, fluoride],
        viewableModelTypes: [fluoride],
        manageableModelTypes: [],
        years: [2026, 2025],
      },
    });
    expect(readStored('permissions')).toEqual(tags);
    expect(
      calls.map(({ line, query }) => `${line} ${new URLSearchParams(query)}`.trim()).sort(),
    ).toEqual([
      'GET /api/fad/etiology/tree perPage=99',
      'GET /api/fad/etiology/tree perPage=99&page=2',
      'GET /api/fad/etiology/tree perPage=99&page=3',
      'GET /api/fad/model/type/list/all perPage=99&order=%2Bid',
      'GET /api/fad/model/type/list/self/viewed',
      'GET /api/fad/model/year/list',
      'GET /api/sys/hospital/options/campus',
      'GET /api/sys/user/info',
    ]);
  });

  test.each([1, 2, 3])('of role %i holds the manageable model types', async (role) => {
    const { reloadSession, currentSession } = await openPage();
    serveSession({ ...doctor, role });
    await reloadSession();
    expect(currentSession().dictionaries.manageableModelTypes).toEqual([sealant]);
  });

  describe('of a returning user', () => {
    const known = { ...doctor, mustChangePassword: false };
    const YEARS = '/api/fad/model/year/list';

    async function returningPage() {
      const page = await usedPage();
      page.writeStored('userInfo', known);
      return page;
    }

    test('asks for the dictionaries without waiting for the user, and once', async () => {
      const { startSession, currentSession } = await returningPage();
      const calls = serveSession(known);
      const timesAsked = () => calls.filter(({ line }) => line.endsWith(YEARS)).length;
      api.use(http.get('*/user/info', () => vi.waitUntil(timesAsked).then(() => ok(known))));
      await startSession();
      expect([timesAsked(), currentSession().dictionaries.years]).toEqual([1, [2026, 2025]]);
    });

    test('whose role has changed gets that role’s', async () => {
      const { startSession, currentSession } = await returningPage();
      serveSession({ ...known, role: 3 });
      await startSession();
      expect(currentSession().dictionaries.manageableModelTypes).toEqual([sealant]);
    });

    test('whose rights have changed starts without a question', async () => {
      const { startSession, currentSession, questions, shown } = await returningPage();
      const calls = serveSession({ ...known, supervise: true });
      api.use(http.get(`*${YEARS}`, () => refuse(498, '权限已变更'), { once: true }));
      await startSession();
      expect(currentSession().dictionaries.years).toEqual([2026, 2025]);
      expect(calls.filter(({ line }) => line.endsWith('/user/info'))).toHaveLength(1);
      expect([questions.get(), shown()]).toEqual([[], []]);
    });
  });

  test.each(['modelType', 'pathogen'])('follows a write to %s', async (resource) => {
    const { reloadSession, currentSession, dataProvider } = await openPage();
    const viewable = [];
    serveSession({ ...doctor, role: 1 }, () => ok({ id: 1 }), viewable);
    await reloadSession();
    expect(currentSession().viewer.tags).not.toContain('wgfb');
    viewable.push(sealant);
    await dataProvider.create(resource, { data: { name: '新' } });
    await expect.poll(() => currentSession().viewer.tags).toContain('wgfb');
  });

  test('is not ready while the password is a one-time one', async () => {
    const { reloadSession, currentSession } = await openPage();
    const calls = serveSession({ ...doctor, mustChangePassword: true });
    await reloadSession();
    expect(currentSession).toThrow('before it was ready');
    expect(calls).toHaveLength(1);
  });

  test('passes checkAuth only with a token', async () => {
    const { authProvider, writeStored } = await openPage();
    await expect(authProvider.checkAuth({})).rejects.toThrow('auth_check_error');
    writeStored('token', 'token');
    await expect(authProvider.checkAuth({})).resolves.toBeUndefined();
  });

  test.each([
    [4, 'doctor', ['list', 'show']],
    [3, 'doctor', ['list', 'show', 'create', 'edit', 'delete', 'resetPassword']],
    [3, 'hospital', ['list', 'show', 'edit']],
    [1, 'nothing', []],
  ])('lets role %i do on %s only %j', async (role, resource, allowed) => {
    const { authProvider, reloadSession } = await openPage();
    serveSession({ ...doctor, role });
    await reloadSession();
    const actions = [
      'list',
      'show',
      'create',
      'edit',
      'delete',
      'resetPassword',
      'fly',
      'constructor',
    ];
    const answers = await Promise.all(
      actions.map((action) => authProvider.canAccess({ action, resource })),
    );
    expect(actions.filter((_, index) => answers[index])).toEqual(allowed);
  });
});

describe('the end of a session', () => {
  test('401 forgets the user, leaves once, and warns on the login page', async () => {
    const { call } = await usedPage();
    answerWith(() => refuse(401, '登录已过期'));
    await Promise.allSettled([call('GET', '/api/a', { quiet: true }), call('GET', '/api/b')]);
    expect(storedKeys()).toEqual(COMPUTER_KEYS);
    expect(wentTo()).toEqual([BACK_TO_LOGIN]);
    expect(await toastsOfNextPage()).toEqual(['warning: 登录已过期']);
    expect(await toastsOfNextPage()).toEqual([]);
  });

  test('401 on the login page warns and stays', async () => {
    const { signIn, shown } = await usedPage('http://zj.localhost/login');
    answerWith(() => refuse(401, '密码错误'));
    await expect(signIn(credentials)).rejects.toThrow('密码错误');
    expect(shown()).toEqual(['warning: 密码错误']);
    expect(wentTo()).toEqual([]);
  });

  test.each([
    ['answers', () => ok()],
    ['is down', () => HttpResponse.error()],
  ])('logout asks first, and leaves when the server %s', async (_, reply) => {
    const { signOut, questions, shown } = await usedPage();
    const calls = answerWith(reply);
    const answer = (agreed) => {
      const asked = signOut();
      questions.get()[0].answer(agreed);
      return asked;
    };
    await answer(false);
    expect(shown()).toEqual(['info: 取消操作']);
    expect(calls).toEqual([]);
    await answer(true);
    expect(calls).toMatchObject([{ line: 'POST /api/logout', headers: { authorization: 'old' } }]);
    expect(storedKeys()).toEqual(COMPUTER_KEYS);
    expect(wentTo()).toEqual([BACK_TO_LOGIN]);
    expect(await toastsOfNextPage()).toEqual(['success: 已退出登录']);
  });

  describe('with work in hand', () => {
    const owner = { ...doctor, draftKey: 'a1'.repeat(32) };
    const WORK = { tabs: [], kept: { name: '王小明' } };

    async function pageOf(user, window = 'first') {
      const page = await openPage();
      const aside = await import('../../src/authProvider/setAside');
      sessionStorage.setItem('window', window);
      page.writeStored('token', `token of ${user.id}`);
      page.watchSession();
      serveSession(user);
      await page.startSession();
      const found = [];
      aside.takeWorkBack((work) => found.push(work) > 0);
      aside.describeWorkWith(() => WORK);
      return { ...page, found };
    }

    async function expire({ call }) {
      answerWith(() => refuse(401, '登录已过期'));
      await call('GET', '/api/a').catch(() => undefined);
    }

    test('only its owner reads it, once, also in another window', async () => {
      await expire(await pageOf(owner));
      expect(JSON.stringify(localStorage)).not.toMatch(/王小明|a1a1a1/);
      const stranger = await pageOf({ ...owner, id: 5, draftKey: 'b2'.repeat(32) });
      expect(stranger.found).toEqual([]);
      await stranger.endSession();
      expect((await pageOf({ ...owner, draftKey: 'b2'.repeat(32) })).found).toEqual([]);
      expect((await pageOf(owner, 'second')).found).toEqual([WORK]);
      expect((await pageOf(owner)).found).toEqual([]);
    });

    test('it waits in the window when local storage is full', async () => {
      const page = await pageOf(owner);
      // oxlint-disable-next-line typescript/unbound-method -- It is called with its storage.
      const { setItem } = Storage.prototype;
      const full = vi.spyOn(Storage.prototype, 'setItem').mockImplementation(function (...entry) {
        if (this === localStorage) {
          throw new DOMException('full', 'QuotaExceededError');
        }
        setItem.apply(this, entry);
      });
      onTestFinished(() => full.mockRestore());
      await expire(page);
      full.mockRestore();
      expect(storedKeys()).toEqual([]);
      expect((await pageOf(owner)).found).toEqual([WORK]);
      expect((await pageOf(owner)).found).toEqual([]);
    });

    test('a new password keeps it, and signing out does not', async () => {
      await (await pageOf(owner)).changePassword('旧的密码', '新的密码');
      const next = await pageOf(owner);
      expect(next.found).toEqual([WORK]);
      answerWith(() => refuse(401, '登录已过期'));
      await next.endSession();
      expect(storedKeys()).toEqual([]);
    });

    test('it is deleted after three days, by any page', async () => {
      await expire(await pageOf(owner));
      const keysAfter = async (hours) => {
        vi.setSystemTime(Date.now() + hours * 3600_000);
        (await openPage('http://zj.localhost/login')).watchSession();
        return storedKeys();
      };
      expect(await keysAfter(71)).toHaveLength(1);
      expect(await keysAfter(2)).toEqual([]);
    });

    test('the stored tabs outlive a session that ended while no page was open', async () => {
      const tabs = [{ address: '/org/school', subject: '' }];
      const page = await openPage();
      page.writeStored('userInfo', owner);
      page.writeStored('user:4:tabs', tabs);
      page.watchSession();
      answerWith(() => refuse(401, '登录已过期'));
      await expect(page.startSession()).rejects.toThrow('登录已过期');
      expect((await pageOf(owner)).found).toEqual([{ tabs }]);
    });
  });

  test('a password change leads to the login page', async () => {
    const { changePassword } = await usedPage();
    const calls = answerWith(() => ok(null, '密码修改成功'));
    await changePassword('旧的密码', '新的密码');
    expect(calls[0].line).toBe('PUT /api/home/update');
    expect(calls[0].body).toEqual({ oldPassword: '旧的密码', newPassword: '新的密码' });
    expect(storedKeys()).toEqual(COMPUTER_KEYS);
    expect(await toastsOfNextPage()).toEqual(['success: 密码修改成功']);
  });
});

test.each([
  [true, 1],
  [false, 0],
])('498 on many calls reloads permissions and asks once (agreed: %s)', async (agreed, expected) => {
  const { call, questions, shown, readStored, startSession } = await usedPage();
  serveSession(doctor);
  await startSession();
  const calls = serveSession({ ...doctor, role: 3 }, () => refuse(498, '权限已变更'));
  await Promise.allSettled(['a', 'b', 'c'].map((path) => call('GET', `/api/${path}`)));
  await expect
    .poll(questions.get)
    .toMatchObject([
      { message: '权限已被更改, 页面将被刷新?', ok: '立即刷新', cancel: '稍后手动刷新' },
    ]);
  expect(calls.filter(({ line }) => line.endsWith('/user/info'))).toHaveLength(1);
  expect(readStored('permissions')).toContain('admin');
  expect(readStored('departmentTree')).toBeUndefined();
  expect(shown()).toEqual([]);
  questions.get()[0].answer(agreed);
  await expect.poll(questions.get).toEqual([]);
  expect(reloads()).toBe(expected);
});
