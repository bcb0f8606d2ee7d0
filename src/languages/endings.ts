export const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|scala|cs|fs|rb|php|swift|exs?|c|cc|cpp)$/;
