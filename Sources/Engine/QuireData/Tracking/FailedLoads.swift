/// The properties whose last read failed, and so gave an empty value in place of the stored one.
///
/// What is assigned next was probably made from that value, as in `album.photos.append(photo)`, and
/// must not erase what the program never saw.
struct FailedLoads {
  private struct Entry: Hashable {
    /// Rows rather than models, so that this keeps none alive.
    let key: RowKey
    let property: Property
  }

  private var entries: Set<Entry> = []

  mutating func note(_ property: Property, of record: Record) {
    entries.insert(Entry(key: record.key, property: property))
  }

  /// Returns whether the property's last read had failed.
  @inline(__always) @discardableResult
  mutating func forget(_ property: Property, of record: Record) -> Bool {
    !entries.isEmpty && entries.remove(Entry(key: record.key, property: property)) != nil
  }
}
