import { expect, test } from "vitest";
import { pathsIn } from "../../server/activity/paths.ts";

test.for([
  ["Output:/workspace/a.csv", ["/workspace/a.csv"]],
  ["saved to:~/a.csv", ["/home/box/a.csv"]],
  ["deploy@web1:/var/www/a.csv", []],
  ["web1.example:/var/www/a.csv", []],
  ["scp a.csv web1:/var/www/a.csv", []],
  ["C:/tmp/a.csv", []],
])("the paths after a colon in %j", ([text, paths]) => expect(pathsIn(text)).toEqual(paths));
