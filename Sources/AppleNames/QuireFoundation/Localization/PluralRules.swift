import Foundation

/// The plural rules of the ICU that Foundation carries.
enum PluralRules {
  private typealias Status = UnsafeMutablePointer<Int32>
  private typealias Open = @convention(c) (UnsafePointer<CChar>, Status) -> OpaquePointer?
  private typealias Select =
    @convention(c) (OpaquePointer, Double, UnsafeMutablePointer<UInt16>, Int32, Status) -> Int32
  private typealias Close = @convention(c) (OpaquePointer) -> Void

  private static let open: Open? = function("uplrules_open")
  private static let select: Select? = function("uplrules_select")
  private static let close: Close? = function("uplrules_close")

  /// One of `zero`, `one`, `two`, `few`, `many` and `other`.
  static func category(of number: Double, in language: String) -> String {
    var status: Int32 = 0
    guard let select, let close, let rules: OpaquePointer = open?(language, &status) else {
      // A program that links Foundation statically does not show ICU's functions.
      return number == 1 ? "one" : "other"
    }
    defer { close(rules) }
    var name: [UInt16] = Array(repeating: 0, count: 8)
    let length: Int32 = select(rules, number, &name, 8, &status)
    return String(decoding: name.prefix(Int(length)), as: UTF16.self)
  }

  /// Whether the names have a prefix depends on the toolchain.
  private static func function<Function>(_ name: String) -> Function? {
    (dlsym(nil, "swift_" + name) ?? dlsym(nil, name)).map { unsafeBitCast($0, to: Function.self) }
  }
}
