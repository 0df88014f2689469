import SwiftUI

struct SettingsView: View {
  @AppStorage(ReviewOrder.settingsKey) private var order: ReviewOrder = .mine

  var body: some View {
    Form {
      Section {
        Picker("Sort Reviews By", selection: $order) {
          ForEach(ReviewOrder.allCases) { Text($0.name) }
        }
      } footer: {
        Text("With My Order, you can drag reviews into place.")
      }
    }
    .formStyle(.grouped)
    .frame(minWidth: 400)
  }
}
