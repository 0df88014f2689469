/// The selected part of a field's text, or the place of its cursor.
public struct TextSelection: Hashable, Sendable {
  /// What is selected. GTK never selects several ranges, and is given the first.
  public enum Indices: Hashable, Sendable {
    case selection(Range<String.Index>)
    case multiSelection(RangeSet<String.Index>)
  }

  public var indices: Indices

  public init(range: Range<String.Index>) { indices = .selection(range) }

  public init(insertionPoint: String.Index) { self.init(range: insertionPoint..<insertionPoint) }

  public var isInsertion: Bool { range?.isEmpty ?? true }

  fileprivate var range: Range<String.Index>? {
    switch indices {
    case .selection(let range): range
    case .multiSelection(let set): set.ranges.first
    }
  }
}

extension Binding<TextSelection?> {
  /// The selection in Unicode scalars. One that was made for a longer text stops at the end.
  func offsets(in text: Binding<String>) -> Input<Range<Int>?> {
    let scalars: String.UnicodeScalarView = text.wrappedValue.unicodeScalars
    func offset(_ index: String.Index) -> Int { scalars.indices.prefix { $0 < index }.count }
    return Input(value: wrappedValue?.range.map { offset($0.lowerBound)..<offset($0.upperBound) }) {
      offsets in
      let scalars: String.UnicodeScalarView = text.wrappedValue.unicodeScalars
      func index(_ offset: Int) -> String.Index {
        scalars.index(scalars.startIndex, offsetBy: offset, limitedBy: scalars.endIndex)
          ?? scalars.endIndex
      }
      wrappedValue = offsets.map {
        TextSelection(range: index($0.lowerBound)..<index($0.upperBound))
      }
    }
  }
}
