import SwiftData
import SwiftUI

extension View {
  /// Adds Cancel and Save to the toolbar of a sheet that edits a draft.
  ///
  /// Save commits the draft and closes the sheet. If the commit is refused, the sheet stays open with what was
  /// typed, and says why.
  public func draftActions(_ draft: ModelDraft<some PersistentModel>) -> some View {
    modifier(DraftActions(draft: draft))
  }
}

private struct DraftActions<Model: PersistentModel>: ViewModifier {
  let draft: ModelDraft<Model>
  @Environment(\.dismiss) private var dismiss: DismissAction
  @State private var refusal: String?

  func body(content: Content) -> some View {
    content
      .safeAreaInset(edge: .bottom) {
        if let refusal {
          Label(refusal, systemImage: "exclamationmark.triangle").foregroundStyle(.red).padding()
        }
      }
      .toolbar {
        ToolbarItem(placement: .cancellationAction) {
          Button("Cancel", role: .cancel) { dismiss() }
        }
        ToolbarItem(placement: .confirmationAction) { Button("Save", action: save) }
      }
  }

  private func save() {
    do {
      try draft.commit()
      dismiss()
    } catch {
      refusal = error.localizedDescription
    }
  }
}
