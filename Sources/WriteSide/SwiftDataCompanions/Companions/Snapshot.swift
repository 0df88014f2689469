import SwiftData

/// The list that a collection's companion stands for, as it was when the companion was made.
public struct _Snapshot<Models: Collection> where Models.Element: PersistentModel {
  let whole: Models
  /// The part that `showing` has picked.
  var subset: Models?
  /// What `assigning` sets on each model that is added.
  var assignments: [Assignment<Models.Element>] = []

  /// The models that offsets refer to.
  var shown: Models { subset ?? whole }
}
