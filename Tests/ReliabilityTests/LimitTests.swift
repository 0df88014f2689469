import Foundation
import Quire
import QuireSQLite
import QuireStore
import StoreWorker
import TestSupport
import Testing

@Model private final class Parcel {
  var contents = Data()

  init(bytes: Int) { contents = Data(count: bytes) }
}

extension Reliability {
  @Suite struct Limits {
    let store: TestStore

    init() throws { store = try TestStore() }

    @Test func aLargeValueIsStored() throws {
      defer { try? FileManager.default.removeItem(at: store.folder) }
      let size = Reliability.isFullSize ? 250_000_000 : 20_000_000
      let parcel = Parcel(bytes: size)
      parcel.contents[size - 1] = 1
      try store.context(Parcel.self).store(parcel)
      let isEqual = try store.context(Parcel.self).all(Parcel.self)[0].contents == parcel.contents
      #expect(isEqual)
    }

    @Test func aValuePastTheLimitFailsTheSave() throws {
      let context = try store.context(Parcel.self)
      let parcel = Parcel(bytes: 1_000_000_001)
      expectFault(
        failure { try context.store(parcel) }, [.limitExceeded], at: store.url, saying: "GB")
      parcel.contents = Data([1])
      try context.save()
      #expect(try store.context(Parcel.self).all(Parcel.self).map(\.contents) == [Data([1])])
    }

    @Test func aDeepPredicateIsEvaluated() throws {
      let context = try store.context(Tally.self)
      let tallies = [Tally(), Tally()]
      tallies[1].count = 1
      try context.store(tallies[0], tallies[1])
      for predicate in [nested(300), composed(300)] {
        #expect(try context.all(Tally.self, predicate) == [tallies[1]])
      }
    }

    /// A predicate is either evaluated or refused. At no depth does it overflow the stack.
    @Test(arguments: [false, true])
    func aPredicatePastTheLimitIsRefused(imitatingApple: Bool) throws {
      let context = try store.context(Tally.self)
      context.container.imitatesApple = imitatingApple
      try context.store(Tally())
      for make in [nested, composed] {
        let errors = [400, 500, 600, 800, 1000, 1200, 2600].map { depth in
          failure { try context.all(Tally.self, make(depth)) }
        }
        #expect(errors.last! != nil)
        #expect(errors.allSatisfy { $0 == nil || $0 as? SwiftDataError == .unsupportedPredicate })
      }
    }

    /// These go to the store directly, which spares compiling such a class.
    @Test func aWideModelIsStored() throws {
      let count = Reliability.isFullSize ? 1000 : 200
      let store = try open(properties: count)
      let values = (0..<count).map { StoreValue.integer(Int64($0)) }
      try store.write {
        try $0.insert(1, in: 0, values: values, positions: values.map { _ in nil })
      }
      var found: [StoreValue] = []
      try store.read { reader in
        try reader.fetch(StoreQuery(entity: 0), properties: Array(values.indices)) { row in
          found = try values.indices.map { try row.value(at: $0 + 1, as: .integer) }
        }
      }
      #expect(found == values)
    }

    @Test func aWiderModelIsRefused() throws {
      expectFault(
        failure { try open(properties: 1001) }, [.limitExceeded], at: store.url, saying: "Wide")
    }

    private func open(properties count: Int) throws -> any Store {
      let properties = (0..<count).map {
        StoreSchema.Property(
          name: "p\($0)", originalName: nil, isOptional: true, kind: .attribute(.integer),
          makeDefault: nil)
      }
      let schema = StoreSchema(
        entities: [.init(name: "Wide", properties: properties, indexes: [])], version: [1, 0, 0])
      return try SQLiteSource(url: store.url, allowsSave: true, isPrivate: false)
        .open(OpenRequest(schema: schema, log: StatementLog()) { _, _ in [] })
    }

    /// `count == 1`, inside `&&` and `||` by turns, which cannot be flattened.
    private func nested(_ depth: Int) -> Predicate<Tally> {
      typealias Test = any StandardPredicateExpression<Bool>
      func and(
        _ lhs: some StandardPredicateExpression<Bool>, _ rhs: some StandardPredicateExpression<Bool>
      ) -> Test {
        PredicateExpressions.Conjunction(lhs: lhs, rhs: rhs)
      }
      func or(
        _ lhs: some StandardPredicateExpression<Bool>, _ rhs: some StandardPredicateExpression<Bool>
      ) -> Test {
        PredicateExpressions.Disjunction(lhs: lhs, rhs: rhs)
      }
      return Predicate { tally in
        let count = PredicateExpressions.KeyPath(root: tally, keyPath: \.count)
        var test: Test = PredicateExpressions.Equal(lhs: count, rhs: PredicateExpressions.Value(1))
        for level in 0..<depth {
          let other = PredicateExpressions.Value(level + 2)
          test =
            level.isMultiple(of: 2)
            ? and(PredicateExpressions.NotEqual(lhs: count, rhs: other), test)
            : or(PredicateExpressions.Equal(lhs: count, rhs: other), test)
        }
        return test
      }
    }

    /// The same, with each level a predicate of its own.
    private func composed(_ depth: Int) -> Predicate<Tally> {
      (0..<depth).reduce(#Predicate<Tally> { $0.count == 1 }) { inner, level in
        let other = level + 2
        return level.isMultiple(of: 2)
          ? #Predicate { $0.count != other && inner.evaluate($0) }
          : #Predicate { $0.count == other || inner.evaluate($0) }
      }
    }
  }
}
