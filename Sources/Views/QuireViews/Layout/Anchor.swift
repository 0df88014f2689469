/// A place that a ``GeometryProxy`` turns into coordinates, such as a chart's plot area.
public struct Anchor<Value> {
  fileprivate let value: Value

  package init(_ value: Value) { self.value = value }
}

extension GeometryProxy {
  /// The anchor's value, for a reader that fills the view that the anchor came from.
  public subscript<Value>(anchor: Anchor<Value>) -> Value { anchor.value }
}
