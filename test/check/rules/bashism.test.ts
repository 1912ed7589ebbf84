import { testRule } from "../rule-tester.ts";
import { HOOKS, hook, sh, withFiles } from "../tiny-repo.ts";

testRule("bashism", {
  valid: [sh("[[ a == a ]]"), hook("bash -c '[[ a == a ]]'"), hook("[ a = a ] && grep '[[:space:]]' x")],
  invalid: [
    [hook("[[ a == a ]] && exit 2", { shell: "bash" }), "`[[ ]]`"],
    [hook('jq . <<< "$(cat)"'), "`<<<`"],
    [withFiles(hook(`sh ${HOOKS}/h.sh`), sh("a=(1 2)").files), "/bin/sh", { at: "h.sh:2" }],
    [withFiles(hook(`${HOOKS}/h.sh`), { ".claude/hooks/h.sh": "#!/bin/sh\nsource x\n" }), "`source`"],
  ],
});
