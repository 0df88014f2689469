import Foundation
import Quire
import Synchronization

/// Loading and building one-to-many relationships.
@MainActor
struct RelationshipWorkloads {
  private struct ParentRow {
    let key: Int
    let name: String
    var children: [(key: Int, name: String, number: Int)] = []
  }

  let scratch: Scratch
  let rows: Int

  init(_ scratch: Scratch, rows: Int) { (self.scratch, self.rows) = (scratch, rows) }

  var all: [Workload] {
    [
      Workload(
        name: "\(rows / 100) parents with 100 children each, prefetched", target: .ratio(2.5),
        subject: prefetch,
        reference: rawPrefetch),
      Workload(
        name: "Set `child.parent` and save: \(rows) against \(rows / 10)", target: .ratio(12)
      ) {
        try build(rows) { parent, children in for child in children { child.parent = parent } }
      } reference: {
        try build(rows / 10) { parent, children in for child in children { child.parent = parent } }
      },
      Workload(name: "\(rows / 10) appends and a save, against one bulk append", target: .ratio(5))
      {
        try build(rows / 10) { parent, children in
          for child in children { parent.children.append(child) }
        }
      } reference: {
        try build(rows / 10) { parent, children in parent.children.append(contentsOf: children) }
      },
    ]
  }

  private var childCount: Int { rows / 100 * 100 }

  private func families() throws -> URL {
    try scratch.filled("families", Parent.self) { context in
      for number in 0..<rows / 100 {
        let parent: Parent = Parent(name: "Parent \(number)")
        parent.children = (0..<100).map(Child.init)
        context.insert(parent)
      }
    }
  }

  private func prefetch() throws -> Double {
    let context: ModelContext = try ModelContext(families(), Parent.self)
    let statements: Atomic<Int> = Atomic(0)
    context.container.log = { _ in statements.add(1, ordering: .relaxed) }
    var descriptor: FetchDescriptor<Parent> = FetchDescriptor()
    descriptor.relationshipKeyPathsForPrefetching = [\.children]
    return try timed {
      let parents: [Parent] = try context.fetch(descriptor)
      return (parents, parents.reduce(0) { $0 + $1.children.count })
    } isRight: {
      $0.1 == childCount && statements.load(ordering: .relaxed) <= 3
    }
  }

  private func rawPrefetch() throws -> Double {
    let database: RawDatabase = try RawDatabase(families())
    return try timed {
      var parents: [ParentRow] = try database.prepare(
        "SELECT quire_id, name FROM Parent ORDER BY 1"
      )
      .rows { ParentRow(key: $0.integer(0), name: $0.text(1)) }
      var index: Int = 0
      _ = try database.prepare(
        "SELECT quire_id, name, number, parent FROM Child ORDER BY parent, parent_position"
      ).rows { row in
        while parents[index].key != row.integer(3) { index += 1 }
        parents[index].children.append((row.integer(0), row.text(1), row.integer(2)))
      }
      return (parents, parents.reduce(0) { $0 + $1.children.count })
    } isRight: {
      $0.1 == childCount
    }
  }

  private func build(_ count: Int, link: (Parent, [Child]) -> Void) throws -> Double {
    let url: URL = try scratch.empty(Parent.self)
    let context: ModelContext = try ModelContext(url, Parent.self)
    let (parent, children): (Parent, [Child]) = (
      Parent(name: "Parent"), (0..<count).map(Child.init)
    )
    context.insert(parent)
    try context.save()
    return try timed {
      link(parent, children)
      try context.save()
    } isRight: {
      try children.allSatisfy { $0.parent === parent }
        && RawDatabase(url).integer(
          "SELECT count(DISTINCT parent_position) FROM Child WHERE parent = 1") == count
    }
  }
}
