import SwiftDataWritable
import SwiftUI

struct CardSheet: View {
  @Bindable var draft: ModelDraft<Card>

  var body: some View {
    NavigationStack {
      Form {
        TextField("Title", text: $draft.title)
        TextField("Notes", text: $draft.notes, axis: .vertical)
        Picker("Points", selection: $draft.points) {
          ForEach(Card.sizes, id: \.self) { size in Text("\(size)") }
        }
        Toggle("Urgent", isOn: $draft.isUrgent)
      }
      .formStyle(.grouped)
      .navigationTitle("Card")
      .draftActions(draft)
    }
  }
}

struct LaneSheet: View {
  @Bindable var draft: ModelDraft<Lane>

  var body: some View {
    NavigationStack {
      Form { TextField("Name", text: $draft.name) }
        .formStyle(.grouped)
        .navigationTitle("Lane")
        .draftActions(draft)
    }
  }
}
