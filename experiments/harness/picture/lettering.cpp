#include "experiments/harness/picture/lettering.h"

namespace glint {
namespace {

// Seven rows a letter, from the top, as digits of base 32 with the left pixel highest.
constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuv";
constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz0123456789.,:-_/()%+= ?";
constexpr std::string_view kShapes =
    "ehhvhhh"
    "uhhuhhu"
    "ehggghe"
    "uhhhhhu"
    "vgguggv"
    "vgguggg"
    "ehgnhhf"
    "hhhvhhh"
    "e44444e"
    "72222ic"
    "hikokih"
    "ggggggv"
    "hrllhhh"
    "hhpljhh"
    "ehhhhhe"
    "uhhuggg"
    "ehhhlid"
    "uhhukih"
    "fgge11u"
    "v444444"
    "hhhhhhe"
    "hhhhha4"
    "hhhllla"
    "hha4ahh"
    "hha4444"
    "v1248gv"
    "ehjlphe"
    "4c4444e"
    "eh1248v"
    "u11e11u"
    "26aiv22"
    "vgu11he"
    "68guhhe"
    "v124888"
    "ehhehhe"
    "ehhf12c"
    "00000cc"
    "0000c48"
    "0cc0cc0"
    "000e000"
    "000000v"
    "11248gg"
    "2488842"
    "8422248"
    "op248j3"
    "044v440"
    "00v0v00"
    "0000000"
    "eh12404";
static_assert(kShapes.size() == 7 * kLetters.size());

}  // namespace

void draw_text(std::string_view text, const Rect& box, ByteImage& image) {
  const Rect whole = Rect::of(image.size);
  int left = box.x0;
  for (const char byte : text) {
    if ((byte & 0xc0) == 0x80) continue;  // the rest of a letter outside ASCII
    const size_t letter =
        std::min(kLetters.find(byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte + 32) : byte), kLetters.size() - 1);
    for (int pixel = 0; pixel < 35; ++pixel) {
      const int x = left + pixel % 5;
      const int y = box.y0 + pixel / 5;
      if ((kDigits.find(kShapes[7 * letter + pixel / 5]) >> (4 - pixel % 5) & 1) != 0 && (box & whole).holds(x, y))
        std::fill_n(&image.bytes[3 * whole.index(x, y)], 3, 230);
    }
    left += kLetterCell.width;
  }
}

}  // namespace glint
