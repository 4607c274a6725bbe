import { ToolregError } from "../../core/model/index.js";
import type { Checkout } from "./checkout.js";
import type { GithubEvent, PullRequest } from "./runner.js";

/** The commit that the code under test grew from. There is none if that code is already on the default branch. */
export function findBase(event: GithubEvent, checkout: Checkout): string | undefined {
  const { pull_request, merge_group, ref, before, repository } = event;
  if (pull_request) return pullRequestBase(pull_request, checkout);
  if (merge_group) return checkout.commit(merge_group.base_sha);
  // A push that creates a branch has zeros for `before`.
  if (before && !/^0+$/.test(before) && ref === `refs/heads/${repository?.default_branch}`)
    return checkout.commit(before);
  // Any other branch is judged as a whole, or a second push would clear the break of the first.
  const forkPoint = checkout.mergeBase("HEAD");
  return forkPoint === checkout.head ? undefined : forkPoint;
}

function pullRequestBase({ base, head, merged }: PullRequest, checkout: Checkout): string | undefined {
  // The usual checkout is GitHub's merge of the two. Its first parent can be newer than the event's `base.sha`.
  const [first, second] = checkout.parents;
  if (first && second === head.sha) return checkout.commit(first);
  const forkPoint = checkout.mergeBase(base.sha);
  if (merged || checkout.contains(head.sha)) return forkPoint;
  throw new ToolregError(
    "The checkout does not hold this pull request, so its changes cannot be seen.",
    "Remove `ref` from actions/checkout, or name the `base` to compare with.",
  );
}
