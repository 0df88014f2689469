import Foundation

/// The sorts that come before the key's. The key orders only models that these find equal.
struct Grouping<Model> {
  let sorts: [SortDescriptor<Model>]

  var isEmpty: Bool { sorts.isEmpty }

  func joins(_ first: Model, _ second: Model) -> Bool {
    sorts.allSatisfy { $0.compare(first, second) == .orderedSame }
  }

  /// The models of each group, with the groups in the order in which they first appear.
  func split(_ models: [Model]) -> [[Model]] {
    var groups: [[Model]] = []
    for model in models {
      if let index = groups.lastIndex(where: { joins($0[0], model) }) {
        groups[index].append(model)
      } else {
        groups.append([model])
      }
    }
    return groups
  }

  /// The first of a new group is let in between any two groups, since only the store knows their order.
  func allows(_ model: Model, at position: Int, among others: [Model]) -> Bool {
    let neighbours: [Model] = Array(others.prefix(position + 1).dropFirst(max(0, position - 1)))
    if others.contains(where: { joins($0, model) }) {
      return neighbours.contains { joins($0, model) }
    }
    return neighbours.count < 2 || !joins(neighbours[0], neighbours[1])
  }
}
