number: 13
part: choices
minutes: 25

lab:
  model: {en: verne-en-bytes, fr: verne-fr-bytes}
  text: $title
  merges: $all_merges
  show: [text, ids]
  panel: ids

models:
  inuktitut: {text: $seen, merges: 500}
  chemist: {text: {compute: sample, name: smiles}, split: none, merges: 100}

figures:
  all_merges: {compute: merge_count}
  title: {en: Around the World in Eighty Days, fr: Le tour du monde en quatre-vingts jours}
  novel_model: {en: verne-en-bytes, fr: verne-fr-bytes}
  other_model: {en: verne-fr-bytes, fr: verne-en-bytes}
  title_tokens: {compute: tokens, text: $title}
  misread: {compute: decode, model: $other_model, ids: {formula: title_tokens.id}}
  novel_size: {compute: vocab_size}
  other_size: {compute: vocab_size, model: $other_model}

  aspirin: CC(=O)Oc1ccccc1C(=O)O
  aspirin_tokens: {compute: tokens, text: $aspirin}
  seen: {compute: declaration, translation: ike, last: 16}
  unseen: {compute: declaration, translation: ike, first: 17, last: 23}
  article: {compute: declaration, translation: ike, first: 17, last: 17}
  small_size: {compute: vocab_size, model: $inuktitut}
  small_count: {compute: count, model: $inuktitut, text: $unseen}
  large_count: {compute: count, model: o200k_base, text: $unseen}
  seen_rate: {compute: bytes_per_token, model: $inuktitut, text: $seen}
  unseen_rate: {compute: bytes_per_token, model: $inuktitut, text: $unseen}
  title_rate: {compute: bytes_per_token, model: $inuktitut, text: $title}

  more: 500
  before: {compute: count, text: $unseen}
  extended: {compute: extended_counts, corpus: $seen, merges: $more, texts: [$unseen, $title]}
  added: part
  name: " Passepartout"
  name_tokens: {compute: tokens, text: $name}
  broken_name: {compute: tokens_with_added, added: $added, text: $name}

  corpus: {compute: declaration, translation: {en: eng, fr: fra}}
  code: {compute: snippet, file: train.py}
  printed: {compute: output, file: train.py, files: {corpus.txt: $corpus}}
  damaged:
    compute: output
    file: without_alphabet.py
    files: {corpus.txt: $corpus, train.py: {compute: file_text, file: train.py}}
  awkward: Passepartout 🦜 20 €

  # None of these molecules is in the Train page's sample, and no page shows them.
  molecules: {compute: file_text, file: molecules.txt}
  molecule_count: {formula: "count(molecules, '\\n')"}
  novel_count: {compute: count, text: $molecules}
  target: {formula: novel_count // 2}
  largest: 500
  chemist_count: {compute: count, model: $chemist, text: $molecules}

claims:
  - misread != title and novel_size == other_size
  - len(aspirin_tokens) > 0.7 * len(aspirin)
  - seen_rate > unseen_rate and title_rate < 1.1
  - 4 * extended[0] < before and extended[1] == len(title_tokens)
  - len(broken_name) > len(name_tokens)
  - printed.text == awkward
  - {en: "damaged.text == 'Passepartout   \uFFFD'", fr: "damaged.text == 'assepartout   \uFFFD'"}

tries:
  other: {model: $other_model, merges: $all_merges}
  aspirin: {text: $aspirin, show: [text], panel: null}
  inuktitut: {model: $inuktitut, text: $article, show: [text, slider], panel: null}
  opening_words: {model: $inuktitut, text: {formula: "article[:18]"}, show: [text, slider], panel: null}
  abroad: {model: $inuktitut, show: [text], panel: null}
  awkward: {text: $awkward}
  lossy: {model: {en: verne-en-chars, fr: verne-fr-chars}, merges: $all_merges, text: $awkward}

widgets:
  swap_slide: {widget: swap, model: $novel_model, decoder: $other_model, text: {en: Around the World, fr: Le tour du monde}, show: [text]}
  swap: {widget: swap, model: $novel_model, decoder: $novel_model, text: $title, show: [text, decoder]}

questions:
  swapped: {answer: nonsense, lab: other}
  small:
    when:
      ours: 4 * small_count < large_count
      level: 0.8 < small_count / large_count < 1.25
      theirs: large_count < small_count
    lab: inuktitut
  alphabet: {answer: dropped}
  recipes: {answer: keep}
  added: {answer: untrained, lab: aspirin}
  trust: {kind: choices, answer: [unseen, back], labs: {back: lossy, unseen: inuktitut, seen: inuktitut}}
  capstone:
    kind: capstone
    measures:
      yours: {compute: count, model: $answer, text: $molecules}
      size: {compute: vocab_size, model: $answer}
      back: {compute: round_trip, model: $answer, text: $molecules}
    goal: yours <= target and size <= largest and back == molecules
    example: $chemist
    traps:
      lossy: back != molecules
      large: size > largest
      behind: yours >= novel_count
      close: target < yours < novel_count
    lab: {text: "CC(=O)Oc1ccccc1C(=O)O\nClC(Cl)Cl\nIc1ccccc1", show: [text], panel: null}
