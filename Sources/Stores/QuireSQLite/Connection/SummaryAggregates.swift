import Foundation
import QuireCSQLite
import QuireStore

/// The aggregates behind summaries. `quire_totals` takes half the time of SQLite's four, and its sum cannot
/// overflow on the way. `quire_packed` hands over a column without a step for each row.
enum SummaryAggregates {
  private typealias Step =
    @convention(c) (OpaquePointer?, Int32, UnsafeMutablePointer<OpaquePointer?>?) -> Void

  static func register(on database: OpaquePointer) {
    add("quire_totals", arguments: 1, to: database) { context, _, arguments in
      guard let totals = SummaryAggregates.state(of: context, IntegerTotals()) else { return }
      switch sqlite3_value_type(arguments?[0]) {
      case SQLITE_INTEGER: totals.pointee.add(sqlite3_value_int64(arguments?[0]))
      case SQLITE_NULL: totals.pointee.add(nil)
      default: SummaryAggregates.refuse(in: context)
      }
    } finish: { context in
      guard let totals = SummaryAggregates.state(of: context, IntegerTotals()) else { return }
      StoreValue.text(totals.pointee.spelling).yield(to: context)
    }

    add("quire_packed", arguments: 2, to: database) { context, _, arguments in
      guard let pairs = SummaryAggregates.state(of: context, [(Int64, UInt64)]()) else { return }
      switch StoreValue(arguments?[1], as: .real) {
      case .real(let value):
        pairs.pointee.append(
          (sqlite3_value_int64(arguments?[0]).bigEndian, value.bitPattern.bigEndian))
      case .null: pairs.pointee.append((0, 0))
      default: SummaryAggregates.refuse(in: context)
      }
    } finish: { context in
      guard let pairs = SummaryAggregates.state(of: context, [(Int64, UInt64)]())?.move() else {
        return
      }
      pairs.withUnsafeBytes {
        sqlite3_result_blob64(context, $0.baseAddress, UInt64($0.count), SQLiteValue.copy)
      }
    }
  }

  private static func add(
    _ name: String, arguments: Int32, to database: OpaquePointer, step: Step,
    finish: @convention(c) (OpaquePointer?) -> Void
  ) {
    sqlite3_create_function_v2(
      database, name, arguments, SQLITE_UTF8 | SQLITE_DETERMINISTIC, nil, nil, step, finish, nil)
  }

  /// It lies in zeroed memory of SQLite's, after a byte that says whether it has been started.
  @inline(__always)
  private static func state<State>(of context: OpaquePointer?, _ initial: @autoclosure () -> State)
    -> UnsafeMutablePointer<State>?
  {
    guard
      let memory = sqlite3_aggregate_context(
        context, Int32(MemoryLayout<State>.size + MemoryLayout<State>.alignment))
    else {
      sqlite3_result_error_nomem(context)
      return nil
    }
    let state: UnsafeMutablePointer<State> = (memory + 1).alignedUp(for: State.self)
      .assumingMemoryBound(to: State.self)
    if !memory.load(as: Bool.self) {
      memory.storeBytes(of: true, as: Bool.self)
      state.initialize(to: initial())
    }
    return state
  }

  private static func refuse(in context: OpaquePointer?) {
    sqlite3_result_error(context, "a column of numbers holds something else", -1)
    sqlite3_result_error_code(context, SQLITE_CORRUPT)
  }
}
