import * as z from 'zod';
import { ApiError, type GitHub, unlessRefused } from './client.ts';

export const ACTIONS_BOT = 'github-actions[bot]';

const loginSchema = z.object({ login: z.string() });
const GET_USER = { route: 'GET /user', reply: loginSchema, permission: 'metadata: read' };
const VIEWER = { route: 'POST /graphql', reply: z.object({ viewer: loginSchema }), permission: 'metadata: read' };

/** The login under which this token writes. */
export async function whoAmI(github: GitHub): Promise<string> {
  const user = await unlessRefused(github.call(GET_USER));
  if (user) return user.login;
  // An app's token, such as a workflow's, is no user. GraphQL still knows its name.
  try {
    const { viewer } = await github.query(VIEWER, 'query { viewer { login } }');
    return viewer.login.replace(/(?<!\[bot\])$/, '[bot]');
  } catch (error) {
    if (error instanceof ApiError) return ACTIONS_BOT;
    throw error;
  }
}
