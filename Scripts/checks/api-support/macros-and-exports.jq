# A line for each macro, with its labels and types, and one for each re-export.
.ABIRoot.children
| (.[] | select(.declKind == "Macro") | .children[0] as $type
    | "\(.moduleName): macro \(.name) \($type.children[1].printedName // "") -> \($type.children[0].printedName // "")"),
  (map(select(.declKind == "Import" and any(.declAttributes[]?; . == "Exported")))
    # The dump does not say which declaration an import names, so they are counted.
    | group_by([.moduleName, .name])[] | to_entries[]
    | "\(.value.moduleName): re-export \(.key + 1) of \(.value.name)")
