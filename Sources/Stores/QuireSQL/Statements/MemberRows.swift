import QuireStore

/// The rows that hold one owner's list: which members it has, and at what positions.
struct MemberRows {
  let table: Layout.MemberTable
  let owner: Int64
  let connection: any SQLConnection
  let dialect: any SQLDialect

  func positions() throws -> [(member: Int64, position: Int64?)] {
    var members: [(member: Int64, position: Int64?)] = []
    try connection.query(
      """
      SELECT \(table.member), \(table.position) FROM \(table.name) \
      WHERE \(table.owner) = \(dialect.placeholder(1))
      """, [.integer(owner)]
    ) { members.append((try $0.key(), try $0.value(at: 1, as: .integer).integer)) }
    return members
  }

  func add(_ member: Int64, at position: Int64) throws {
    try connection.execute(
      table.addition(dialect), [owner, member, position].map(StoreValue.integer))
  }

  func move(_ member: Int64, to position: Int64) throws {
    try connection.execute(table.move(dialect), [owner, member, position].map(StoreValue.integer))
  }

  func remove(_ member: Int64) throws {
    try connection.execute(
      """
      DELETE FROM \(table.name) \
      WHERE owner = \(dialect.placeholder(1)) AND member = \(dialect.placeholder(2))
      """, [.integer(owner), .integer(member)])
  }
}

// The parameters of both statements are the owner, the member and the position.
extension Layout.MemberTable {
  /// For a link table only.
  func addition(_ dialect: any SQLDialect) -> String {
    """
    INSERT INTO \(name) (owner, member, position) \
    VALUES (\((1...3).map(dialect.placeholder).joined(separator: ", "))) \
    ON CONFLICT (owner, member) DO UPDATE SET position = excluded.position
    """
  }

  func move(_ dialect: any SQLDialect) -> String {
    """
    UPDATE \(name) SET \(position) = \(dialect.placeholder(3)) \
    WHERE \(owner) = \(dialect.placeholder(1)) AND \(member) = \(dialect.placeholder(2))
    """
  }
}
