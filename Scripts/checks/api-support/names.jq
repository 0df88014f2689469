# A line for each thing that swift-api-digester dumps but does not compare.

def macros:
  .[] | select(.declKind == "Macro") | .children[0].children as [$result, $parameters]
  | "\(.moduleName): macro \(.name) \($parameters.printedName) -> \($result.printedName)";

# The dump does not say which declaration an import names, so they are counted.
def reexports:
  map(select(.declKind == "Import" and any(.declAttributes[]?; . == "Exported")))
  | group_by([.moduleName, .name])[] | to_entries[]
  | "\(.value.moduleName): re-export \(.key + 1) of \(.value.name)";

# Only the symbol shows `async`, `@Sendable` and typed throws. A global actor is a custom attribute.
def signatures($scope):
  .[]? | select(.usr and .declKind and .declKind != "Macro") | "\($scope)\(.printedName)" as $name
  | (select(.usr | test("\\._[A-Za-z]") | not)
      | "\(.moduleName): the signature or isolation of \($name) [\(.usr)\(.declAttributes // [] | map(select(. == "Custom") | " @") | add // "")]"),
    (.children | signatures("\($name)."));

.ABIRoot.children | macros, reexports, signatures("")
