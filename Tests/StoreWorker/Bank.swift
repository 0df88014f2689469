import Quire
import TestSupport

/// Accounts whose total never changes, and none of which is ever overdrawn.
package enum Bank {
  @Model final class Account {
    @Attribute(.unique) var number: Int
    var balance = 100
    init(_ number: Int) { self.number = number }
  }

  /// Its rows must add up to the balances.
  @Model final class Transfer {
    var amount: Int
    var source: Account?
    var target: Account?

    init(_ amount: Int, from source: Account, to target: Account) {
      (self.amount, self.source, self.target) = (amount, source, target)
    }
  }

  package static var schema: Schema { Schema([Transfer.self]) }
  private static let numbers = 0..<8

  package static func open(in container: ModelContainer) throws {
    let context = container.manualContext()
    for number in numbers { context.insert(Account(number)) }
    try context.save()
  }

  /// A transfer takes what there is, if that is less than it wants.
  package static func transfer(in container: ModelContainer, times: Int, seed: Int) throws {
    var random = SeededGenerator(seed: seed)
    let context = container.manualContext()
    for _ in 0..<times {
      let (pair, wanted) = (Array(numbers.shuffled(using: &random)[..<2]), random.pick(1...150))
      try context.atomically {
        let accounts = try context.all(Account.self, #Predicate { pair.contains($0.number) })
        let (source, target) =
          pair[0] < pair[1] ? (accounts[0], accounts[1]) : (accounts[1], accounts[0])
        let amount = min(wanted, source.balance)
        source.balance -= amount
        target.balance += amount
        context.insert(Transfer(amount, from: source, to: target))
      }
    }
  }

  /// Checks the books, even while transfers go on, and returns how many there have been.
  package static func audit(_ container: ModelContainer) throws -> Int {
    let context = container.manualContext()
    let (balances, sums, count) = try context.atomically {
      let (accounts, transfers) = try (context.all(Account.self), context.all(Transfer.self))
      var sums = numbers.map { _ in 100 }
      for transfer in transfers {
        sums[transfer.source?.number ?? 0] -= transfer.amount
        sums[transfer.target?.number ?? 0] += transfer.amount
      }
      return (accounts.map(\.balance), sums, transfers.count)
    }
    try demand(balances.reduce(0, +) == 100 * numbers.count, "the total has changed: \(balances)")
    try demand(balances == sums && balances.allSatisfy { $0 >= 0 }, "\(balances) should be \(sums)")
    return count
  }
}
