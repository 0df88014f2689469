import Foundation
import Quire

@Model private final class Stock {
  @Attribute(.unique) var code: Int
  var count: Int = 0

  init(_ code: Int) { self.code = code }
}

/// Work that must not grow with what is in memory, and work that must grow no faster than its own size. The
/// stores are in memory, so that no wait for the disk hides it.
@MainActor
struct ScalingWorkloads {
  private typealias Family = (context: ModelContext, parent: Parent, children: [Child])

  private static let repeats: Int = 100

  private let small: Int

  init(rows: Int) { small = max(Self.repeats, rows / 50) }

  var all: [Workload] {
    [
      flat("append a child and save") { context, parent, children in
        let seconds: Double = try Self.eachTime {
          parent.children.append(Child($0))
          try context.save()
        }
        try require(context.fetchCount(FetchDescriptor<Child>()) == children.count + Self.repeats)
        return seconds
      },
      flat("delete a child and save") { context, parent, children in
        let seconds: Double = try Self.eachTime {
          context.delete(parent.children[$0 * 7919 % parent.children.count])
          try context.save()
        }
        try require(parent.children.count == children.count - Self.repeats)
        return seconds
      },
      flat("hear of another context's deletion") { context, _, _ in
        let other: ModelContext = ModelContext(context.container)
        let strangers: [Parent] = (0..<Self.repeats).map { Parent(name: String($0)) }
        strangers.forEach(other.insert)
        try other.save()
        let loaded: [Parent] = try context.fetch(FetchDescriptor())
        return try Self.eachTime {
          other.delete(strangers[$0])
          try other.save()
          try require(context.fetchCount(FetchDescriptor<Parent>()) == loaded.count - $0 - 1)
          try require(loaded[$0 + 1].modelContext == nil)
        }
      },
      flat("fetch a parent's first child") { try firstChild(of: ($0, $1, $2)) },
      flat("the same, with every model edited") { context, parent, children in
        parent.name = "Renamed"
        for child in children { child.name = "Renamed" }
        return try firstChild(of: (context, parent, children))
      },
      linear("upserts", upsert), linear("reparentings", reparent),
      linear("counts between unsaved edits", countBetweenEdits),
      linear("counts between unsaved insertions", countBetweenInsertions),
    ]
  }

  private func flat(
    _ name: String, _ work: @escaping (ModelContext, Parent, [Child]) throws -> Double
  ) -> Workload {
    func side(_ count: Int) -> Workload.Side {
      {
        let (context, parent, children): Family = try family(count)
        return try work(context, parent, children)
      }
    }
    return Workload(
      name: "Among \(small * 10) against \(small): \(name)", target: .ratio(1.5),
      subject: side(small * 10),
      reference: side(small))
  }

  private func linear(_ name: String, _ work: @escaping (Int) throws -> Double) -> Workload {
    Workload(
      name: "Ten times the \(name): \(small * 10)", target: .ratio(13),
      subject: { try work(small * 10) },
      reference: { try work(small) })
  }

  private static func eachTime(_ work: (Int) throws -> Void) throws -> Double {
    try timed({ try (0..<repeats).forEach(work) }, isRight: { true }) / Double(repeats)
  }

  private func context(_ type: any PersistentModel.Type) throws -> ModelContext {
    let context: ModelContext = ModelContext(
      try ModelContainer(for: type, configurations: ModelConfiguration(isStoredInMemoryOnly: true)))
    context.autosaveEnabled = false
    return context
  }

  private func family(_ count: Int) throws -> Family {
    let (context, parent): (ModelContext, Parent) = (
      try context(Parent.self), Parent(name: "Parent")
    )
    let children: [Child] = (0..<count).map(Child.init)
    context.insert(parent)
    parent.children = children
    try context.save()
    return (context, parent, children)
  }

  private func firstChild(of family: Family) throws -> Double {
    var descriptor: FetchDescriptor<Child> = FetchDescriptor(
      predicate: #Predicate { $0.parent != nil })
    descriptor.fetchLimit = 1
    return try Self.eachTime { _ in
      try require(family.context.fetch(descriptor).first === family.children[0])
    }
  }

  private func stock(_ count: Int) throws -> ModelContext {
    let context: ModelContext = try context(Stock.self)
    for code in 0..<count { context.insert(Stock(code)) }
    try context.save()
    return context
  }

  private func upsert(_ count: Int) throws -> Double {
    let context: ModelContext = try stock(count)
    let loaded: [Stock] = try context.fetch(FetchDescriptor())
    return try timed {
      for code in 0..<count {
        let stock: Stock = Stock(code)
        stock.count = 1
        context.insert(stock)
      }
      try context.save()
    } isRight: {
      try loaded.allSatisfy { $0.count == 1 }
        && context.fetchCount(FetchDescriptor<Stock>()) == count
    }
  }

  private func reparent(_ count: Int) throws -> Double {
    let (context, parent, children): Family = try family(count)
    let other: Parent = Parent(name: "Other")
    context.insert(other)
    try context.save()
    return try timed {
      for child in children { child.parent = other }
      try context.save()
    } isRight: {
      parent.children.isEmpty && other.children == children
    }
  }

  private func countBetweenEdits(_ count: Int) throws -> Double {
    let context: ModelContext = try stock(count)
    return try timed {
      for code in 0..<count {
        let wanted: FetchDescriptor<Stock> = FetchDescriptor(
          predicate: #Predicate { $0.code == code && $0.count == 0 })
        if try context.fetchCount(wanted) == 1 { try context.fetch(wanted)[0].count = 1 }
      }
    } isRight: {
      context.changedModelsArray.count == count
    }
  }

  private func countBetweenInsertions(_ count: Int) throws -> Double {
    let context: ModelContext = try context(Stock.self)
    return try timed {
      for _ in 0..<count { context.insert(Stock(try context.fetchCount(FetchDescriptor<Stock>()))) }
    } isRight: {
      try context.summary(of: \Stock.code).maximum == count - 1
    }
  }
}
