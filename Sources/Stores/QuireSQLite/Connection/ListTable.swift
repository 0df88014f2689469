import QuireCSQLite
import QuireStore

/// `quire_list(?)`, a table over a bound array, so that a list of any length is one parameter and
/// its statement can be cached. SQLite's own `carray` is not in distributions' builds.
enum ListTable {
  static let name: String = "quire_list"

  private final class List {
    let values: [StoreValue]

    init(_ values: [StoreValue]) { self.values = values }
  }

  private struct Cursor {
    var base: sqlite3_vtab_cursor = sqlite3_vtab_cursor()
    var list: Unmanaged<List>?
    var offset: Int = 0

    static func at(_ base: UnsafeMutablePointer<sqlite3_vtab_cursor>?) -> UnsafeMutablePointer<
      Cursor
    > {
      UnsafeMutableRawPointer(base!).assumingMemoryBound(to: Cursor.self)
    }
  }

  /// SQLite wants the tag of a bound pointer to outlive the binding.
  private static var tag: UnsafePointer<CChar> {
    UnsafeRawPointer(("quire_list" as StaticString).utf8Start).assumingMemoryBound(to: CChar.self)
  }

  static func register(on database: OpaquePointer) {
    sqlite3_create_module(database, name, module, nil)
  }

  static func bind(_ values: [StoreValue], to statement: OpaquePointer, at index: Int32) -> Int32 {
    sqlite3_bind_pointer(statement, index, Unmanaged.passRetained(List(values)).toOpaque(), tag) {
      Unmanaged<List>.fromOpaque($0!).release()
    }
  }

  private nonisolated(unsafe) static let module: UnsafeMutablePointer<sqlite3_module> = {
    var module: sqlite3_module = sqlite3_module()
    module.xConnect = { database, _, _, _, table, _ in
      table?.pointee = allocate(sqlite3_vtab())
      return sqlite3_declare_vtab(database, "CREATE TABLE list (value, array HIDDEN)")
    }
    module.xDisconnect = { table in
      table?.deallocate()
      return SQLITE_OK
    }
    module.xBestIndex = { _, plan in
      guard let plan else { return SQLITE_CONSTRAINT }
      for index in 0..<Int(plan.pointee.nConstraint) {
        let constraint: sqlite3_index_constraint = plan.pointee.aConstraint[index]
        guard constraint.iColumn == 1, constraint.usable != 0 else { continue }
        plan.pointee.aConstraintUsage[index] = .init(argvIndex: 1, omit: 1)
        plan.pointee.estimatedCost = 1
        return SQLITE_OK
      }
      return SQLITE_CONSTRAINT
    }
    module.xOpen = { _, cursor in
      cursor?.pointee = allocate(Cursor()).pointer(to: \.base)
      return SQLITE_OK
    }
    module.xClose = { cursor in
      Cursor.at(cursor).deallocate()
      return SQLITE_OK
    }
    module.xFilter = { cursor, _, _, _, arguments in
      Cursor.at(cursor).pointee.list = sqlite3_value_pointer(arguments?[0], tag).map {
        .fromOpaque($0)
      }
      Cursor.at(cursor).pointee.offset = 0
      return SQLITE_OK
    }
    module.xNext = { cursor in
      Cursor.at(cursor).pointee.offset += 1
      return SQLITE_OK
    }
    module.xEof = { base in
      let cursor: Cursor = Cursor.at(base).pointee
      return cursor.offset < cursor.list?.takeUnretainedValue().values.count ?? 0 ? 0 : 1
    }
    module.xColumn = { base, context, _ in
      let cursor: Cursor = Cursor.at(base).pointee
      cursor.list?.takeUnretainedValue().values[cursor.offset].yield(to: context)
      return SQLITE_OK
    }
    module.xRowid = { cursor, rowID in
      rowID?.pointee = Int64(Cursor.at(cursor).pointee.offset)
      return SQLITE_OK
    }
    return allocate(module)
  }()

  private static func allocate<Value>(_ value: Value) -> UnsafeMutablePointer<Value> {
    let pointer: UnsafeMutablePointer<Value> = .allocate(capacity: 1)
    pointer.initialize(to: value)
    return pointer
  }
}
