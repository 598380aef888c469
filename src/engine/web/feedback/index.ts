export { confirm } from './confirm';
export { toast } from './toast';
