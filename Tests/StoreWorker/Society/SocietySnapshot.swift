import Quire
import SwiftData
import TestSupport

extension Society {
  /// A link, named from whichever side comes first in the alphabet.
  package struct Link: Hashable, CustomStringConvertible {
    package let side: String
    package let owner: String
    package let member: String

    package init(_ side: Side, _ owner: String, _ member: String) {
      if let inverse = side.inverse, inverse < side.name {
        (self.side, self.owner, self.member) = (inverse, member, owner)
      } else {
        (self.side, self.owner, self.member) = (side.name, owner, member)
      }
    }

    package var description: String { "\(owner).\(side)=\(member)" }

    /// Whether a to-one side cannot hold both.
    package func displaces(_ other: Link) -> Bool {
      guard side == other.side, self != other else { return false }
      let own = Society.side(side)
      return (owner == other.owner && !own.isToMany)
        || (member == other.member && own.inverse.map(Society.side)?.isToMany == false)
    }

    /// The end whose deletion deletes the other, and that other.
    package var cascade: (parent: String, child: String)? {
      ["club", "member"].contains(side) ? (member, owner) : nil
    }
  }

  /// What one context shows, as plain values, leaving out the deleted models.
  package struct Snapshot: Equatable {
    package private(set) var values: [String: Int] = [:]
    /// By owner and side.
    package private(set) var lists: [String: [String]] = [:]
    package private(set) var links: Set<Link> = []
    /// The links that only one side has, and those to models that the context does not show.
    package private(set) var faults: [String] = []
    /// Whether two models have one name, so that an upsert is to come.
    package private(set) var hasTwins = false

    package init(of context: ModelContext) throws {
      // Under imitation both sides of a link are current only once they have been fetched.
      let imitates = context.container.imitatesApple
      if imitates { _ = try types.map(context.named) }
      for type in types {
        for model in try context.named(type) {
          let value =
            ((model as? Member)?.score ?? (model as? Club)?.founded ?? 0) + 1000
            * ((model as? Coach)?.licensed ?? 0)
          if values.updateValue(value, forKey: model.name) != nil { hasTwins = true }
          for side in sides where side.belongs(to: model) { read(side, of: model, in: context) }
        }
      }
      if imitates { lists = lists.mapValues { $0.sorted() } }
    }

    private mutating func read(_ side: Side, of model: any Named, in context: ModelContext) {
      let members = side.get(model).filter { !$0.isDeleted }
      var seen: Set<String> = []
      lists["\(model.name).\(side.name)"] = members.map(\.name).filter { seen.insert($0).inserted }
      for member in members {
        let link = Link(side, model.name, member.name)
        links.insert(link)
        if member.modelContext !== context { faults.append("\(link) leaves the context") }
        guard let inverse = side.inverse.map(Society.side) else { continue }
        if !inverse.get(member).contains(where: { $0 === model }) {
          faults.append("\(link) is only in \(side.name)")
        }
      }
    }

    package func differences(from other: Snapshot) -> [String] {
      let (own, theirs) = (lines, other.lines)
      return own.subtracting(theirs).sorted().map { "+\($0)" }
        + theirs.subtracting(own).sorted().map { "-\($0)" }
    }

    private var lines: Set<String> {
      Set(values.map { "\($0)=\($1)" } + lists.map { "\($0)=\($1)" })
    }
  }
}

extension ModelContext {
  package func named(_ type: any Society.Named.Type) throws -> [any Society.Named] {
    func fetch<Model: Society.Named>(_: Model.Type) throws -> [any Society.Named] {
      try all(Model.self)
    }
    return try fetch(type)
  }
}
