# Turns today's spellings back into the release's, for changes that no program can notice. Empty this
# file at each release.

# SwiftDataWritable re-exports the module that its companions moved to.
s/SwiftDataCompanions/SwiftDataWritable/g

# These arguments have defaults, and a macro cannot be named without being called.
/macro Writable /s/atomic: Swift.Bool, //
/macro Writable /s/, keys: SwiftDataWritable.KeySpacing//
