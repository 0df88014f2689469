import SwiftUI

/// Records what views do, in order.
@MainActor final class Log {
  var entries: [String] = []

  /// Records an entry from inside a `body`.
  func note(_ entry: String) -> EmptyView {
    entries.append(entry)
    return EmptyView()
  }

  func take() -> [String] { exchange(&entries, with: []) }
}

@Observable final class Box<Value> {
  var value: Value

  init(_ value: Value) { self.value = value }
}

/// Gives a piece of state to views written inline.
struct With<Value, Content: View>: View {
  @State private var value: Value
  private let content: (Binding<Value>) -> Content

  init(_ value: Value, @ViewBuilder content: @escaping (Binding<Value>) -> Content) {
    _value = State(initialValue: value)
    self.content = content
  }

  var body: some View { content($value) }
}

/// Evaluates views written inline in a `body` of their own.
struct Inline<Content: View>: View {
  @ViewBuilder let content: () -> Content

  var body: some View { content() }
}

struct Counter: View {
  let name: String
  @State private var count = 0

  var body: some View {
    Button("\(name) \(count)") { count += 1 }
  }
}
