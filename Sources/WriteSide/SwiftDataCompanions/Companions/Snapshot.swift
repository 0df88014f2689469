import SwiftData

/// The list that a collection's companion stands for, as it was when the companion was made.
public struct _Snapshot<Models: Collection> where Models.Element: PersistentModel {
  /// Works the list out when it is first needed.
  private final class Deferred {
    private let make: () -> Models
    private(set) lazy var models: Models = make()

    init(_ make: @escaping () -> Models) { self.make = make }
  }

  private let given: Models
  private var deferred: Deferred?
  /// The part that `showing` has picked.
  var subset: Models?
  /// What `assigning` sets on each model that is added.
  var assignments: [Assignment<Models.Element>] = []

  init(whole: Models, subset: Models? = nil, assignments: [Assignment<Models.Element>] = []) {
    (given, self.subset, self.assignments) = (whole, subset, assignments)
  }

  var whole: Models { deferred?.models ?? given }

  /// The models that offsets refer to.
  var shown: Models { subset ?? whole }

  mutating func deferWhole(to make: @escaping () -> Models) { deferred = Deferred(make) }
}
