"""What a teacher does on the page, and the texts that the tests use."""

import io
import json
import zipfile

TEXT = (
    "Margaret Dunn designed the tower in 1862. The keepers rescued eleven sailors in 1903.\n\n"
    "Engineers installed an electric lamp in 1958."
)
SWEDISH = "Margareta Dunn ritade tornet år 1862. Fyrvaktarna räddade elva sjömän under en storm."
GREEK = "Οι φύλακες του φάρου έσωσαν έντεκα ναύτες κατά τη διάρκεια μιας μεγάλης καταιγίδας."
MAIN_PART = (
    'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" '
    'Target="word/document.xml"'
)
JSON = {"Content-Type": "application/json"}
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def word_file(*paragraphs, padding=0):
    """A Word file, with `padding` spaces inside it."""
    body = "".join(f"<w:p><w:r><w:t>{paragraph}</w:t></w:r></w:p>" for paragraph in paragraphs) + " " * padding
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("_rels/.rels", f"<Relationships><Relationship {MAIN_PART}/></Relationships>")
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>')
    return content.getvalue()


def finished(page):
    """Wait for the work that the last step began."""
    page.wait_for_selector("#cancel", state="detached")


def retype(page, text):
    if page.is_visible("#edit-text"):
        page.click("#edit-text")
    page.fill("#draft", text)


def generate(page, text=TEXT):
    retype(page, text)
    page.click("#generate")
    finished(page)
    page.wait_for_selector("#review")


def card(page, number):
    return page.locator(".card").nth(number - 1)


def titles(page):
    """Go to the library, and list it."""
    page.click("#library-link")
    page.wait_for_selector("#library")
    return page.locator("#quizzes a").all_text_contents()


def shown(page):
    """Give all that the page shows of a quiz."""
    page.wait_for_selector("#review")
    return page.evaluate(
        """() => ({
            title: document.getElementById("title").value,
            multiple: document.getElementById("multiple").checked,
            text: document.getElementById("passage").textContent,
            marks: Array.from(document.querySelectorAll("#passage mark"), mark => mark.textContent),
            cards: Array.from(document.querySelectorAll(".card"), card => [
                Array.from(card.querySelectorAll("textarea, select"), field => field.value),
                Array.from(card.querySelectorAll("input"), box => box.checked),
                card.querySelector(".flag")?.textContent,
            ]),
        })"""
    )


def values(page, selector):
    return page.locator(selector).evaluate_all("fields => fields.map(field => field.value)")


def questions(page):
    return values(page, ".card .question textarea")


def answers(page):
    return values(page, ".card .answer textarea")


def highlights(page):
    return page.locator("#passage mark").all_text_contents()


def field(page, label):
    return page.get_by_label(label, exact=True)


def select(page, phrase):
    """Drag the mouse over the last place of a phrase in the text."""
    start, end, middle = page.evaluate(
        """phrase => {
            const walker = document.createTreeWalker(document.getElementById("passage"), NodeFilter.SHOW_TEXT);
            const range = new Range();
            while (walker.nextNode()) {
                const at = walker.currentNode.data.lastIndexOf(phrase);
                if (at < 0) continue;
                range.setStart(walker.currentNode, at);
                range.setEnd(walker.currentNode, at + phrase.length);
            }
            const box = range.getBoundingClientRect();
            return [box.left + 1, box.right - 1, box.top + box.height / 2];
        }""",
        phrase,
    )
    page.mouse.move(start, middle)
    page.mouse.down()
    page.mouse.move(end, middle, steps=3)
    page.mouse.up()


def drop(page, files):
    """Drop some files, given by their names."""
    transfer = page.evaluate_handle(
        """files => {
            const transfer = new DataTransfer();
            for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
            return transfer;
        }""",
        [[name, list(content)] for name, content in files.items()],
    )
    for event in ("dragover", "drop"):
        page.dispatch_event("body", event, {"dataTransfer": transfer})
    finished(page)


def export(page, name):
    page.click("#export")
    with page.expect_download() as started:
        page.click(f"#formats [value={name}]")
    return started.value.suggested_filename, started.value.path().read_bytes()


def records(page):
    """Give the records of the items that are in the quiz."""
    return json.loads(export(page, "quiz")[1])["items"]
