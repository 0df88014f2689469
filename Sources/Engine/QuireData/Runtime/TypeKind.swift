/// What a type's metadata says that it is. `Mirror` tells that of a value only.
package enum TypeKind {
  /// False for an optional.
  package static func isEnum(_ type: Any.Type) -> Bool {
    unsafeBitCast(type, to: UnsafePointer<Int>.self).pointee == 0x201
  }

  package static func isStruct(_ type: Any.Type) -> Bool {
    unsafeBitCast(type, to: UnsafePointer<Int>.self).pointee == 0x200
  }
}
