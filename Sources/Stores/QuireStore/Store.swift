import Foundation

/// Where a container's rows live. Every call is synchronous and safe from any thread.
package protocol Store: AnyObject, Sendable {
  /// Made with the store, and kept by its copies.
  var identifier: UUID { get }
  var abilities: QueryAbilities { get }
  /// Whether each call is a round trip, and writers work side by side.
  var isServer: Bool { get }
  var isReadOnly: Bool { get }

  /// Reads what has been committed.
  func read<Result>(_ body: (any StoreReader) throws -> Result) throws -> Result

  /// The same, with all reads seeing one state. It may call `body` again after a fault.
  func readSnapshot<Result>(_ body: (any StoreReader) throws -> Result) throws -> Result

  /// Runs `body` in a transaction, and commits all that it wrote or none of it.
  ///
  /// A store may call `body` again after rolling back an attempt that lost a race.
  func write<Result>(_ isolation: Isolation, _ body: (any StoreWriter) throws -> Result) throws
    -> Result

  /// Hands over what other containers and processes have announced, and no call has been given yet.
  /// A call that finds nothing returns only once the others' `deliver` has.
  func readExternalChanges(_ deliver: @escaping (ChangeSet) -> Void) throws

  /// Calls `handler`, on any thread, whenever there may be external changes.
  func watch(_ handler: @escaping @Sendable () -> Void) throws

  /// Writes a consistent copy to a new file.
  func backUp(to url: URL) throws
}

/// The row that a reader is visiting. It is valid during the visit only.
@usableFromInline
package protocol StoreRow: AnyObject {
  func value(at column: Int, as type: ValueType) throws -> StoreValue

  /// Writes columns to their fields. It returns false, and stops, at a null that its field cannot take.
  func read(_ columns: UnsafeBufferPointer<ScalarColumn>, into object: UnsafeMutableRawPointer)
    throws -> Bool
}

package protocol RowReader {
  /// Visits the matching rows. Column 0 is the key, and the given attributes, to-one relationships
  /// and class numbers follow, and then the query's terms.
  ///
  /// - Throws: `StoreError.Code.queryTooComplex`, before any visit, if the query must be evaluated
  ///   in memory instead.
  func fetch(_ query: StoreQuery, properties: [Int], visit: (any StoreRow) throws -> Void) throws

  /// Counts the rows that pass the filter, whatever the query's limit and offset.
  func count(_ query: StoreQuery) throws -> Int

  /// Visits the members of a to-many relationship, each owner's together and in order. The columns
  /// are those of `fetch`, and then the owner's key.
  func fetchMembers(
    of relationship: Int, in entity: Int, owners: [Int64], properties: [Int], limit: Int?,
    visit: (any StoreRow) throws -> Void) throws
}

package protocol StoreReader: RowReader {
  var history: any StoreHistory { get }

  /// Adds up an `integer` term over the rows that pass the filter, for each value of `group`. Without one,
  /// the only group is null.
  func totals(of term: Term, groupedBy group: (term: Term, type: ValueType)?, in query: StoreQuery)
    throws -> [(group: StoreValue, totals: IntegerTotals)]

  /// The values of a `real` term for the rows that pass the filter, in any order. It is quicker than a fetch.
  func reals(of term: Term, in query: StoreQuery) throws -> RealColumn

  /// Has the next read do the work of `Store.readExternalChanges` in the same round trip. `check`
  /// follows that, and if it throws, so does the read, before any visit.
  func queueExternalChanges(
    _ deliver: @escaping (ChangeSet) -> Void, then check: @escaping () throws -> Void) throws
}

/// A write transaction. It may queue a write, whose error then comes from a later call.
package protocol StoreWriter: StoreReader {
  /// Nil if there is no other writer meanwhile.
  var locks: (any RowLocking)? { get }

  /// These say how many are likely to be reserved, which may save round trips.
  func expectKeys(_ count: Int, in entity: Int) throws
  func expectPositions(_ count: Int) throws

  /// Takes keys that the entity has never used, in ascending order.
  func reserveKeys(_ count: Int, in entity: Int) throws -> KeyRuns

  /// Takes positions that come after all others, in ascending order and with room between them.
  func reservePositions(_ count: Int) throws -> [Int64]

  /// The members of a list, in no order.
  func positions(in list: MemberList) throws -> [(member: Int64, position: Int64?)]

  /// Counts rows, now or with the next read. If `check` throws, so does that.
  func queueCount(_ query: StoreQuery, then check: @escaping (Int) throws -> Void) throws

  /// Waits for the queued reads, if there are any.
  func flush() throws

  /// Fails the transaction with an error, now or at its commit, if any row matches.
  func refuse(if query: StoreQuery, with error: any Error) throws

  /// Adds a row. Both arrays have an element for each property. A to-one relationship's value is
  /// its target's key, and its position is the row's place in the target's to-many inverse.
  func insert(_ key: Int64, in entity: Int, values: [StoreValue], positions: [Int64?]) throws

  /// Sets attributes and to-one relationships. Here `values` runs beside `properties`.
  func update(_ key: Int64, in entity: Int, properties: [Int], values: [StoreValue]) throws

  /// Changes one attribute of many rows, whose keys are in ascending order.
  func update(_ keys: [Int64], in entity: Int, attribute: Int, by change: ColumnChange) throws

  /// Adds a member to a to-many relationship whose inverse is not to-one, or moves it if it is
  /// there. Where the inverse is to-one, the member's own row decides where it belongs.
  func add(_ member: Int64, at position: Int64, to list: MemberList) throws

  /// Gives a member of any to-many relationship a new position, if it is still a member.
  func move(_ member: Int64, to position: Int64, in list: MemberList) throws

  /// Removes a member from a to-many relationship whose inverse is not to-one.
  func remove(_ member: Int64, from list: MemberList) throws

  /// Reads the tombstones of rows now, since they are to be changed before they are deleted.
  func preserveValues(of keys: [Int64], in entity: Int) throws

  /// Removes rows, and every link to them.
  func delete(_ keys: [Int64], in entity: Int) throws

  /// Removes every row of every table, and the history. Keys stay used.
  func erase() throws

  /// Ends the transaction's writing, and adds it to the history, where other containers and processes
  /// find it. The store adds the links that the deletions have broken.
  ///
  /// - Returns: Nil if nothing has changed.
  func announce(_ changes: [RowChanges], by authorship: Authorship) throws -> Announcement?
}

package enum ColumnChange {
  case set(StoreValue)
  /// An `integer` or a `real`. Every sum must be one too, and finite.
  case add(StoreValue)
}

/// One row's to-many relationship.
package struct MemberList {
  /// The room between new positions. A member that moves takes a place in there, and no other has to.
  package static let spacing: Int64 = 1 << 20

  package let entity: Int
  package let relationship: Int
  package let owner: Int64

  package init(entity: Int, relationship: Int, owner: Int64) {
    self.entity = entity
    self.relationship = relationship
    self.owner = owner
  }
}

extension StoreRow {
  @inlinable
  package func key(at column: Int = 0) throws -> Int64 {
    try value(at: column, as: .integer).integer ?? 0
  }
}

extension Store {
  /// Runs `body` as the store's only writer.
  package func write<Result>(_ body: (any StoreWriter) throws -> Result) throws -> Result {
    try write(.exclusive, body)
  }
}

extension RowReader {
  package func keys(_ query: StoreQuery) throws -> [Int64] {
    var keys: [Int64] = []
    try fetch(query, properties: []) { keys.append(try $0.key()) }
    return keys
  }
}
