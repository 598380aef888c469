export const DEMO_PASSWORD = 'demo1234';

/** Numbers that begin with 128 pass the phone rule and belong to nobody. */
export function demoPhone(serial: number): string {
  return `128${String(serial).padStart(8, '0')}`;
}

export const DEMO_LOGINS = [
  'super admin, on any host',
  'area admin, Hangzhou',
  'hospital admin, Hangzhou',
  'doctor of that hospital',
  'doctor with the supervise flag',
  'hospital admin, Ningbo',
  'hospital admin, business edition (on business.localhost)',
].map((who, index) => ({ phone: demoPhone(index + 1), who }));
