/// One property on a key path's way. Swift has no API that takes a key path apart, so this reads
/// the buffer that the runtime keeps after the object's fields.
package enum KeyPathStep: Equatable {
  case structField
  case classField(offset: Int)
  case computed(identifier: Int)

  /// The steps without those that unwrap an optional. They end at the first that takes arguments.
  package static func steps(of keyPath: AnyKeyPath) -> [KeyPathStep] {
    let word: Int = MemoryLayout<Int>.size
    let buffer: UnsafeRawPointer = UnsafeRawPointer(
      Unmanaged.passUnretained(keyPath).toOpaque() + 3 * word)
    defer { withExtendedLifetime(keyPath) {} }
    let end: Int = word + Int(buffer.load(as: UInt32.self) & 0xFF_FFFF)
    var steps: [KeyPathStep] = []
    var position: Int = word
    while position < end {
      let header: UInt32 = buffer.load(fromByteOffset: position, as: UInt32.self)
      // A header is padded to a word, and an offset that is too large for it lies in the padding.
      position += word
      switch (header >> 24) & 0x7F {
      case 1: steps.append(.structField)
      case 3: steps.append(.classField(offset: Int(header & 0x7F_FFFF)))
      case 2:
        steps.append(.computed(identifier: buffer.load(fromByteOffset: position, as: Int.self)))
        let (isSettable, hasArguments): (Bool, Bool) = (
          header & 0x40_0000 != 0, header & 0x8_0000 != 0
        )
        if hasArguments { return steps }
        position += (isSettable ? 3 : 2) * word
      default: break
      }
      // The type that the step leads to.
      position += word
    }
    return steps
  }
}
