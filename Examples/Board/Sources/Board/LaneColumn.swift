import QuireUI
import SwiftData
import SwiftDataWritable
import SwiftUI

struct LaneColumn<Actions: View>: View {
  @Writable(atomic: true, mutableBy: \Card.rank, keys: .spaced)
  @Query
  private var cards: [Card]

  @LiveSummary(of: \Card.points) private var points: ValueSummary<Int>
  @State private var selection: Set<Card.ID> = []
  @State private var draft: ModelDraft<Card>?
  private let lane: Lane
  private let actions: Actions

  init(lane: Lane, @ViewBuilder actions: () -> Actions) {
    self.lane = lane
    self.actions = actions()
    let id: PersistentIdentifier = lane.persistentModelID
    let isInLane: Predicate<Card> = #Predicate { $0.lane?.persistentModelID == id }
    _cards = Query(filter: isInLane, sort: \.rank)
    _points = LiveSummary(of: \.points, where: isInLane)
  }

  var body: some View {
    VStack(spacing: 0) {
      header
      List(selection: $selection) {
        ForEach(cards) { card in CardRow(card: card).draggable(model: card) }
          .dropDestination(into: $cards.assigning(\.lane, to: lane))
          .onMove(perform: $cards.move)
          .onDelete(perform: $cards.delete)
      }
      .contextMenu(forSelectionType: Card.ID.self, menu: cardActions, primaryAction: edit)
      .scrollContentBackground(.hidden)
    }
    .frame(width: 300)
    .background(.quinary, in: .rect(cornerRadius: 12))
    .accessibilityElement(children: .contain)
    .accessibilityIdentifier(lane.name)
    .sheet(item: $draft) { draft in CardSheet(draft: draft) }
  }

  private var header: some View {
    HStack {
      VStack(alignment: .leading, spacing: 2) {
        Text(lane.name).font(.headline).lineLimit(1)
        Text("^[\(points.count) card](inflect: true), ^[\(points.sum) point](inflect: true)")
          .font(.caption).foregroundStyle(.secondary)
      }
      Spacer()
      Button("Add Card", systemImage: "plus") {
        draft = $cards.assigning(\.lane, to: lane).makeDraft(adding: Card())
      }
      Menu("Lane Actions", systemImage: "ellipsis") { actions }.fixedSize()
    }
    .labelStyle(.iconOnly)
    .padding(EdgeInsets(top: 12, leading: 12, bottom: 4, trailing: 12))
  }

  @ViewBuilder private func cardActions(for ids: Set<Card.ID>) -> some View {
    Button("Edit…") { edit(ids) }.disabled(ids.count != 1)
    Button("Mark as Urgent") { $cards.update(ids: ids) { card in card.isUrgent = true } }
    Button("Mark as Not Urgent") { $cards.update(ids: ids) { card in card.isUrgent = false } }
    Menu("Set Points") {
      ForEach(Card.sizes, id: \.self) { size in
        Button("\(size)") { $cards.update(ids: ids) { card in card.points = size } }
      }
    }
    Button("Delete", role: .destructive) { $cards.delete(ids: ids) }
  }

  private func edit(_ ids: Set<Card.ID>) {
    draft = cards.first { card in ids.contains(card.id) }.map($cards.makeDraft(editing:))
  }
}

private struct CardRow: View {
  let card: Card

  var body: some View {
    HStack {
      Text(card.title).lineLimit(2)
      Spacer()
      if card.isUrgent {
        Image(systemName: "flag.fill").foregroundStyle(.orange).accessibilityLabel("Urgent")
      }
      Text("\(card.points)").foregroundStyle(.secondary).monospacedDigit()
    }
  }
}
