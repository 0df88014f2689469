import SwiftUI

extension EnvironmentValues {
  @Entry var depth = 1
  @Entry public var note: String?
}

#Preview { Text("Plain") }

#Preview("With state", traits: .sizeThatFitsLayout) {
  @Previewable @State var text = ""
  TextField("Name", text: $text)
}
