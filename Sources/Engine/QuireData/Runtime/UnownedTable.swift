import QuireCSwiftRuntime

/// Objects by integer key, which the table does not keep alive.
///
/// It holds them as `unowned` would. A `weak` reference would cost each object an allocation and
/// slow every later retain. What is left of a released object is freed at the next sweep.
package struct UnownedTable: ~Copyable {
  private typealias Page = UnsafeMutablePointer<UnsafeMutableRawPointer?>

  /// Keys come in runs, so a page of neighbours costs little room and spares most hashing.
  private static let pageShift: Int64 = 4
  private static let pageSize: Int = 1 << pageShift

  private var pages: [Int64: Page] = [:]
  private var recent: (number: Int64, page: Page)?
  private var count: Int = 0
  private var sweepThreshold: Int = 1024
  private var isFilling: Bool = false

  package init() {}

  deinit {
    for page in pages.values {
      for offset in 0..<Self.pageSize { page[offset].map(quire_unowned_release) }
      page.deallocate()
    }
  }

  package var objects: [AnyObject] {
    var objects: [AnyObject] = []
    objects.reserveCapacity(count)
    for page in pages.values {
      for offset in 0..<Self.pageSize { Self.revive(page[offset]).map { objects.append($0) } }
    }
    return objects
  }

  @inline(__always)
  package mutating func object(for key: Int64) -> AnyObject? {
    Self.revive(page(for: key)?[Self.offset(of: key)])
  }

  package mutating func insert(_ object: AnyObject, for key: Int64) {
    if !isFilling { sweepIfDue() }
    let entry: Page = (page(for: key) ?? addPage(for: key)) + Self.offset(of: key)
    clear(entry)
    entry.pointee = Unmanaged.passUnretained(object).toOpaque()
    quire_unowned_retain(entry.pointee)
    count += 1
  }

  package mutating func remove(_ key: Int64) {
    if let page = page(for: key) { clear(page + Self.offset(of: key)) }
  }

  /// Call around a run of insertions whose objects all stay alive, which a sweep would go through for nothing.
  package mutating func setFilling(_ isFilling: Bool) {
    if isFilling { sweepIfDue() }
    self.isFilling = isFilling
  }

  @inline(__always)
  private mutating func sweepIfDue() {
    if count >= sweepThreshold { sweep() }
  }

  private mutating func sweep() {
    recent = nil
    for (number, page) in pages {
      var isUsed: Bool = false
      for offset in 0..<Self.pageSize where page[offset] != nil {
        if quire_is_released(page[offset]) { clear(page + offset) } else { isUsed = true }
      }
      if !isUsed { pages.removeValue(forKey: number)?.deallocate() }
    }
    sweepThreshold = max(1024, count * 4)
  }

  private mutating func clear(_ entry: Page) {
    guard let pointer = entry.pointee else { return }
    entry.pointee = nil
    quire_unowned_release(pointer)
    count -= 1
  }

  @inline(__always)
  private mutating func page(for key: Int64) -> Page? {
    let number: Int64 = key >> Self.pageShift
    if let recent, recent.number == number { return recent.page }
    guard let page = pages[number] else { return nil }
    recent = (number, page)
    return page
  }

  private mutating func addPage(for key: Int64) -> Page {
    let page: Page = .allocate(capacity: Self.pageSize)
    page.initialize(repeating: nil, count: Self.pageSize)
    pages[key >> Self.pageShift] = page
    recent = (key >> Self.pageShift, page)
    return page
  }

  private static func offset(of key: Int64) -> Int { Int(truncatingIfNeeded: key) & (pageSize - 1) }

  /// Safe even while another thread releases the last reference.
  @inline(__always)
  private static func revive(_ pointer: UnsafeMutableRawPointer?) -> AnyObject? {
    pointer.flatMap(quire_try_retain).map {
      Unmanaged<AnyObject>.fromOpaque($0).takeRetainedValue()
    }
  }
}
