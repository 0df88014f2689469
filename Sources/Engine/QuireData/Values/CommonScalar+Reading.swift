import QuireStore

extension CommonScalar {
  /// Reads a field, which gives nil while it is empty, or else a bare value of the attribute's type.
  @inline(__always)
  func read(_ address: UnsafeRawPointer, isField: Bool = true) -> StoreValue? {
    switch kind {
    case .string: get(String.self, address, isField)
    case .int: get(Int.self, address, isField)
    case .double: get(Double.self, address, isField)
    case .bool: get(Bool.self, address, isField)
    case .date: get(Date.self, address, isField)
    case .uuid: get(UUID.self, address, isField)
    case .data: get(Data.self, address, isField)
    }
  }

  @inline(__always)
  private func get<Scalar: StoredScalar>(
    _: Scalar.Type, _ address: UnsafeRawPointer, _ isField: Bool
  ) -> StoreValue? {
    switch (isField, isOptional) {
    case (true, true):
      address.assumingMemoryBound(to: Scalar??.self).pointee.map { $0?.storeValue ?? .null }
    case (true, false): address.assumingMemoryBound(to: Scalar?.self).pointee?.storeValue
    case (false, true): address.assumingMemoryBound(to: Scalar?.self).pointee?.storeValue ?? .null
    case (false, false): address.assumingMemoryBound(to: Scalar.self).pointee.storeValue
    }
  }
}
