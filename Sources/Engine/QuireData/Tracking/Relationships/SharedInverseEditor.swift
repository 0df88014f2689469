/// Keeps a to-one relationship in step with several arrays that name it as their inverse.
///
/// Each is stored on its own. A member's link names the owner whose arrays have it, in one or more.
struct SharedInverseEditor {
  private let shared: RelationshipProperty.SharedInverse

  init(_ shared: RelationshipProperty.SharedInverse) {
    self.shared = shared
  }

  /// Follows the program's assignment to one of the relationships, with edits of their own.
  func follow(_ field: RelationshipField, from former: [AnyObject]) {
    let (added, removed): ([AnyObject], [AnyObject]) =
      (field.members.excluding(former), former.excluding(field.members))
    guard field.relationship.isToMany else {
      for owner in removed { leave(owner, field.owner) }
      for owner in added where !has(owner, field.owner) {
        LinkEditor(arrays(of: owner)[0]).link(field.owner.object)
      }
      return
    }
    let owner: AnyObject = field.owner.object
    for link in removed.map(link) where link.contains(owner) && !has(owner, link.owner) {
      LinkEditor(link).unlink(owner)
    }
    for link in added.map(link) where !link.contains(owner) {
      for other in link.members { leave(other, link.owner) }
      LinkEditor(link).link(owner)
    }
  }

  private func link(of member: AnyObject) -> RelationshipField {
    let field: RelationshipField = Record(member, shared.toOne.owner).resolved[shared.toOne]
    field.loadIfNeeded()
    return field
  }

  private func arrays(of owner: AnyObject) -> [RelationshipField] {
    shared.arrays.map { array in
      let field: RelationshipField = Record(owner, array.owner).resolved[array]
      field.loadIfNeeded()
      return field
    }
  }

  private func has(_ owner: AnyObject, _ member: Record) -> Bool {
    arrays(of: owner).contains { $0.contains(member.object) }
  }

  private func leave(_ owner: AnyObject, _ member: Record) {
    for array in arrays(of: owner) { LinkEditor(array).unlink(member.object) }
  }
}
