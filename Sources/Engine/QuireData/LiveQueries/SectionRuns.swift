/// The section title of each model in a list, as runs. It follows the list's changes without reading
/// the models that stay.
struct SectionRuns: Equatable {
  private(set) var runs: [(title: String, count: Int)] = []

  init(_ titles: some Sequence<String> = []) {
    for title in titles { append(title, count: 1) }
  }

  func title(at offset: Int) -> String? {
    var end: Int = 0
    return runs.first { run in
      end += run.count
      return offset < end
    }?.title
  }

  /// The offsets are in ascending order.
  mutating func remove(at offsets: [Int]) {
    var (rest, end): (ArraySlice<Int>, Int) = (offsets[...], 0)
    for (title, count) in exchange(&runs, with: []) {
      end += count
      let removed: Int = rest.prefix { $0 < end }.count
      rest = rest.dropFirst(removed)
      append(title, count: count - removed)
    }
  }

  /// The offsets are those that the titles will have, in ascending order.
  mutating func insert(_ titles: [(offset: Int, title: String)]) {
    var rest: ArraySlice<(offset: Int, title: String)> = titles[...]
    var length: Int = 0
    for (title, count) in exchange(&runs, with: []) {
      var left: Int = count
      while let next = rest.first, next.offset < length + left {
        append(title, count: next.offset - length)
        append(next.title, count: 1)
        (left, length) = (left - (next.offset - length), next.offset + 1)
        rest.removeFirst()
      }
      append(title, count: left)
      length += left
    }
    for (_, title) in rest { append(title, count: 1) }
  }

  private mutating func append(_ title: String, count: Int) {
    if runs.last?.title == title {
      runs[runs.count - 1].count += count
    } else if count > 0 {
      runs.append((title, count))
    }
  }

  static func == (lhs: Self, rhs: Self) -> Bool { lhs.runs.elementsEqual(rhs.runs, by: ==) }
}
