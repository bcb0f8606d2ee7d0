import * as z from 'zod';
import { type GitHub, pageInfoSchema } from './client.ts';
import { isStored } from './writing.ts';

export interface Review {
  login: string;
  isBot: boolean;
  body: string;
  /** The head that was reviewed. Null once GitHub has lost it. */
  commit: string | null;
}

/** The reviews that stand and say something: submitted and not dismissed. */
export async function listReviews(github: GitHub, pull_number: number): Promise<Review[]> {
  const reviews = await github.paginate(github.rest.pulls.listReviews, { ...github.pages, pull_number });
  return reviews.flatMap(({ user, body, state, commit_id: commit }) =>
    user && body && !/^(?:dismissed|pending)$/i.test(state)
      ? [{ login: user.login, isBot: user.type === 'Bot' || user.login.endsWith('[bot]'), body, commit }]
      : [],
  );
}

const EDITS = `query ($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      reviews(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes { body lastEditedAt author { __typename login } editor { __typename login } }
      }
    }
  }
}`;

const actor = z.object({ __typename: z.string().optional(), login: z.string() }).nullable();
const editSchema = z.object({ body: z.string(), lastEditedAt: z.string().nullable(), author: actor, editor: actor });
const pageSchema = z.object({ pageInfo: pageInfoSchema, nodes: z.array(editSchema) });
const editsReply = z.object({ repository: z.object({ pullRequest: z.object({ reviews: pageSchema }) }) });

/**
 * Gives a test of whether a review is in its author's own words: unedited, or last edited by them. Anyone with write
 * access can edit it, and only GraphQL says who did.
 */
export async function readAuthorship(github: GitHub, number: number): Promise<(review: Review) => boolean> {
  const edits: z.output<typeof editSchema>[] = [];
  for (let page: z.output<typeof pageSchema> | undefined; !page || page.pageInfo.hasNextPage; ) {
    const variables = { ...github.repo, number, after: page?.pageInfo.endCursor };
    page = (await github.query(EDITS, variables, editsReply)).repository.pullRequest.reviews;
    edits.push(...page.nodes);
  }
  // GraphQL drops `[bot]` from a login, so only its type tells an app from the person of the same name.
  const plain = (login: string | undefined): string | undefined => login?.replace(/\[bot\]$/, '');
  return ({ login, body }) => {
    // Matched by text, so that an edit between the REST and the GraphQL request cannot pass as unedited.
    const same = edits.filter((each) => plain(each.author?.login) === plain(login) && isStored(body, each.body));
    return (
      same.length > 0 &&
      same.every(({ author, editor, lastEditedAt }) =>
        editor ? plain(editor.login) === plain(login) && editor.__typename === author?.__typename : !lastEditedAt,
      )
    );
  };
}
