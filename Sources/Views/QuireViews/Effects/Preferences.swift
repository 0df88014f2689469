/// Names a value that views hand up to the views around them.
public protocol PreferenceKey {
  associatedtype Value

  static var defaultValue: Value { get }

  /// Combines the values of neighbouring views.
  static func reduce(value: inout Value, nextValue: () -> Value)
}

private struct PreferenceReader<Content: View, Key: PreferenceKey>: PrimitiveView
where Key.Value: Equatable {
  private final class Memory {
    var value: Key.Value?
  }

  let content: Content
  let action: (Key.Value) -> Void

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer {
    let memory: Memory = node.storage { Memory() }
    let child: Node = node.child(content)
    return {
      let output: Output = child.output
      var combined: Key.Value?
      for case .preference(ObjectIdentifier(Key.self), let next as Key.Value) in output.attachments
      {
        var value: Key.Value = combined ?? next
        if combined != nil { Key.reduce(value: &value) { next } }
        combined = value
      }
      let value: Key.Value = combined ?? Key.defaultValue
      if exchange(&memory.value, with: value) != value { node.host?.afterRender { action(value) } }
      return output
    }
  }
}

extension View {
  /// Sets the value that this view hands up, in place of those from inside it.
  public func preference<Key: PreferenceKey>(key: Key.Type = Key.self, value: Key.Value)
    -> some View
  {
    changingOutput { output in
      output.attachments.removeAll {
        if case .preference(ObjectIdentifier(key), _) = $0 { true } else { false }
      }
      output.attachments.append(.preference(ObjectIdentifier(key), value))
    }
  }

  /// Runs an action with the value that is handed up, at first and after each change.
  public func onPreferenceChange<Key: PreferenceKey>(
    _ key: Key.Type = Key.self, perform action: @escaping (Key.Value) -> Void
  ) -> some View where Key.Value: Equatable {
    PreferenceReader<Self, Key>(content: self, action: action)
  }
}
