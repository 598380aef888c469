// The routes that carry a file's bytes, and so travel outside the envelope.
import type { ServerResponse } from 'node:http';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Code, type Answer } from '../../core/wire/answer';
import { FILE_CALLS } from '../../core/wire/files';
import type { Services } from '../http/endpoint';
import { failureOf } from '../http/failures';
import { OperatorError } from '../operatorError';
import { withAddress } from './addresses';
import { sendContent, type ContentRoute } from './content';
import { acceptSessionForm, acceptSignedForm, acceptTokenForm } from './forms';
import { toFile } from './uploads';

/** For clients that read the HTTP status alone: players, pictures and the signed form. */
function failWithStatus(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const answer = failureOf(error, request);
  void reply.code(answer.code).send(answer);
}

function addUploadRoute(app: FastifyInstance, services: Services, url: string): void {
  if (app.hasRoute({ method: 'POST', url })) {
    throw new OperatorError(`The uploadPath ${url} is taken by another call. Choose another.`);
  }
  app.post(url, async (request): Promise<Answer> => {
    const acceptForm = request.headers.authorization ? acceptSessionForm : acceptTokenForm;
    const file = toFile(await acceptForm(services, request));
    return { code: Code.ok, message: '', data: withAddress(services.files, file) };
  });
}

function addContentRoute(app: FastifyInstance, services: Services): void {
  // A paused player keeps its download open, and would keep the server from stopping.
  const downloads = new Set<ServerResponse>();
  app.addHook('preClose', async () => downloads.forEach((download) => download.destroy()));
  app.get<ContentRoute>(
    `${FILE_CALLS.content}*`,
    { compress: false, errorHandler: failWithStatus },
    (request, reply) => {
      downloads.add(reply.raw.once('close', () => downloads.delete(reply.raw)));
      return sendContent(services, request, reply);
    },
  );
}

export function fileRoutes(app: FastifyInstance, services: Services): void {
  app.post(FILE_CALLS.signedUpload, { errorHandler: failWithStatus }, async (request, reply) => {
    await acceptSignedForm(services, request);
    return reply.send();
  });
  const ownPaths = services.deployments.flatMap(({ uploadPath }) => uploadPath ?? []);
  for (const url of new Set([FILE_CALLS.upload, ...ownPaths])) {
    addUploadRoute(app, services, url);
  }
  addContentRoute(app, services);
}
