import { test } from "vitest";

// Runs in place of this folder's tests when there is no corpus, since they read it as they load.
test.skip("the tests of test/corpus/ need the corpus");
