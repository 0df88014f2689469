@_spi(Reflection) import Swift

/// Where a type's stored properties lie, read from the reflection data that `Mirror` uses.
///
/// With offsets the engine loads, saves and restores any field through one piece of code, which is
/// optimised even when the model's module is not.
package struct FieldLayout {
  private let type: Any.Type
  /// In their order, a superclass's first.
  package let fields: [(name: String, type: Any.Type, offset: Int)]

  package init(of type: Any.Type) {
    var fields: [(name: String, type: Any.Type, offset: Int)] = []
    // The library spells this option `.classType`, as a variable that Swift 6 code may not read.
    _forEachField(of: type, options: _EachFieldOptions(rawValue: type is AnyClass ? 1 : 0)) {
      name, offset, type, _ in
      fields.append((String(cString: name), type, offset))
      return true
    }
    self.type = type
    self.fields = fields
  }

  package func offset(of name: String) -> Int {
    guard let offset = fields.last(where: { $0.name == name })?.offset else {
      preconditionFailure("\(type) shows no field '\(name)'. Build it with reflection metadata.")
    }
    return offset
  }
}
