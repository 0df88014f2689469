import Foundation

/// A store's record of its transactions. The calls that change it need a write transaction.
package protocol StoreHistory {
  func span() throws -> HistorySpan

  /// The transactions that pass a test of `HistoryColumn`s. Those that tie come oldest first.
  func transactions(where filter: Condition, order: [StoreQuery.Ordering], limit: Int?) throws
    -> [StoredTransaction]

  func delete(where filter: Condition) throws

  /// How many transactions are kept.
  func limit() throws -> Int
  func setLimit(_ count: Int) throws
}

/// The numbers of the transactions that a follower can go on from.
package struct HistorySpan {
  package let oldest: Int64
  /// The newest that has been deleted, or zero.
  package let lastDeleted: Int64
  package var latest: Int64
  /// How many deletions have left a gap, rather than only cut off the start.
  package let gaps: Int64

  package init(oldest: Int64, lastDeleted: Int64, latest: Int64, gaps: Int64) {
    (self.oldest, self.lastDeleted, self.latest, self.gaps) = (oldest, lastDeleted, latest, gaps)
  }

  /// A number past the latest is from before the store went back in time, as by a restore.
  ///
  /// - Parameters:
  ///   - number: A transaction's.
  ///   - knownGaps: The gaps that there were when it was read, which have hidden nothing from its reader.
  package func contains(_ number: Int64, knownGaps: Int64) -> Bool {
    let isWhole: Bool = lastDeleted == 0 || number > lastDeleted
    return number <= latest && (isWhole || (knownGaps == gaps && number >= oldest))
  }
}

/// What a query can read of a transaction.
package enum HistoryColumn: Int, CaseIterable {
  case number, time, author, program, process

  package var term: Term { .attribute(.root, rawValue) }

  package var type: ValueType {
    switch self {
    case .number: .integer
    case .time: .date
    case .author, .program, .process: .text
    }
  }

  package func ordering(isReversed: Bool) -> StoreQuery.Ordering {
    StoreQuery.Ordering(term: term, type: type, collation: .lexical, isReversed: isReversed)
  }
}

/// Who makes a transaction.
package struct Authorship: Hashable, Sendable {
  package let author: String?
  package let program: String
  package let process: String

  package init(author: String?, program: String, process: String) {
    self.author = author
    self.program = program
    self.process = process
  }
}

package struct StoredTransaction: Sendable {
  package let number: Int64
  /// The history's `gaps` when it was read.
  package let gaps: Int64
  package let time: Date
  package let authorship: Authorship
  /// Without the entities and properties that the schema lacks.
  package let changes: [RowChanges]

  package init(
    number: Int64, gaps: Int64, time: Date, authorship: Authorship, changes: [RowChanges]
  ) {
    self.number = number
    self.gaps = gaps
    self.time = time
    self.authorship = authorship
    self.changes = changes
  }
}

/// A transaction that has been added to the history.
package final class Announcement {
  package let changes: ChangeSet
  /// Set by the time the commit returns, unless a fault has left the numbering to a later save.
  package var number: Int64?

  package init(changes: ChangeSet) {
    self.changes = changes
  }
}
