# Cuts a dump from swift-api-digester down to what a release promises. That leaves out `package`
# declarations, and underscored ones, which are public only for macro expansions and inlined code.

# Programs use the members and conformances of these without ever spelling their names.
def isReached: IN("_DefaultsValue", "_PaintedShape", "_SchedulerInterval", "_Shareable", "_SystemColor");

def isHidden:
  (.declKind or .kind == "Conformance")
  and (.isInternal or (.printedName | test("^_|^init\\(_\\w") and (isReached | not)));

# Another module's type is in the dump only for what we add to it.
def addsNothing:
  .isExternal and (.children | length) == 0 and all(.conformances[]?; .usr | test("Quire|SwiftData") | not);

def anonymous: gsub("\\._[A-Z]\\w*"; "._");

def withoutHiddenProtocols: gsub(", [\\w.]+ : \\w+\\._\\w+"; "");

def withDemangledSymbols:
  ($demangled | split("\n") | map(select(. != "") | split("\t") | {key: .[0], value: .[1]}) | from_entries)
    as $names
  | walk(if type == "object" and .usr then .usr |= ($names[.] // .) | del(.mangledName) else . end);

walk(
  if type == "array" then
    map(select(type == "object" and (isHidden or addsNothing) | not))
  elif type != "object" then
    .
  elif .declKind == "Protocol" and .genericSig then
    .genericSig |= withoutHiddenProtocols
  elif .genericSig then
    .genericSig |= anonymous
  elif .kind == "TypeNominal" or .kind == "TypeFunc" or .kind == "TypeNameAlias" then
    .printedName |= anonymous | .name |= sub("^_.*"; "_")
  else
    .
  end
)
| withDemangledSymbols
