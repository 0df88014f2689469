/// What a type's metadata says that it is. `Mirror` tells that of a value only.
package enum TypeKind {
  /// False for an optional.
  package static func isEnum(_ type: Any.Type) -> Bool {
    unsafeBitCast(type, to: UnsafePointer<Int>.self).pointee == 0x201
  }

  /// Nil unless it is an enum, and none of its cases has a payload.
  package static func plainCaseCount(of type: Any.Type) -> Int? {
    guard isEnum(type) else { return nil }
    // The metadata's second word leads to the descriptor, which counts both kinds of case.
    let descriptor: UnsafePointer<UInt32> = unsafeBitCast(
      type, to: UnsafePointer<UnsafePointer<UInt32>>.self)[1]
    return descriptor[5] & 0xFF_FFFF == 0 ? Int(descriptor[6]) : nil
  }

  package static func isStruct(_ type: Any.Type) -> Bool {
    unsafeBitCast(type, to: UnsafePointer<Int>.self).pointee == 0x200
  }
}
