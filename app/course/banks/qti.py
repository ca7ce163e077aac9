"""A bank as a QTI 1.2 package for Canvas: one quiz, which takes one variant from each question group."""

from io import BytesIO
from xml.etree.ElementTree import Element, SubElement
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from app.course.banks.bank import Bank, variant_title
from app.course.banks.items import BankItem, item_of
from app.course.banks.markup import xml_file
from app.course.quiz.typed import digits

_TYPES = {
    "choice": "multiple_choice_question",
    "choices": "multiple_answers_question",
    "number": "numerical_question",
    "text": "short_answer_question",
    "essay": "essay_question",
}
_RESPONSE = "response1"


def qti_package(bank: Bank) -> bytes:
    # Canvas overwrites a quiz that has the same identifier, so each bank has its own.
    name = f"mergelab_{bank.code}"
    path = f"{name}/{name}.xml"
    with ZipFile(package := BytesIO(), "w") as archive:
        for file, root in (("imsmanifest.xml", _manifest(name, path)), (path, _assessment(name, bank))):
            archive.writestr(ZipInfo(file), xml_file(root), ZIP_DEFLATED)
    return package.getvalue()


def _manifest(name: str, path: str) -> Element:
    manifest = Element(
        "manifest", identifier=f"{name}_manifest", xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    )
    metadata = SubElement(manifest, "metadata")
    SubElement(metadata, "schema").text = "IMS Content"
    SubElement(metadata, "schemaversion").text = "1.1.3"
    SubElement(manifest, "organizations")
    resource = SubElement(
        SubElement(manifest, "resources"), "resource", identifier=name, type="imsqti_xmlv1p2"
    )
    SubElement(resource, "file", href=path)
    return manifest


def _assessment(name: str, bank: Bank) -> Element:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    lessons = {entry.lesson for entry in bank.entries}
    title = f"MergeLab · {lessons.pop() if len(lessons) == 1 else bank.code[:4]}"
    quiz = SubElement(
        SubElement(root, "assessment", ident=name, title=title), "section", ident="root_section"
    )
    for place, entry in enumerate(bank.entries, 1):
        parent = _group(quiz, f"{name}_{place}", entry.title) if entry.varies else quiz
        for number, question in enumerate(entry.variants, 1):
            parent.append(_item(f"{name}_{place}_{number}", variant_title(entry, number), item_of(question)))
    return root


def _group(quiz: Element, name: str, title: str) -> Element:
    group = SubElement(quiz, "section", ident=name, title=title)
    selection = SubElement(SubElement(group, "selection_ordering"), "selection")
    SubElement(selection, "selection_number").text = "1"
    SubElement(SubElement(selection, "selection_extension"), "points_per_item").text = "1"
    return group


def _item(name: str, title: str, item: BankItem) -> Element:
    element = Element("item", ident=name, title=title)
    metadata = SubElement(SubElement(element, "itemmetadata"), "qtimetadata")
    for label, value in (("question_type", _TYPES[item.kind]), ("points_possible", "1")):
        field = SubElement(metadata, "qtimetadatafield")
        SubElement(field, "fieldlabel").text = label
        SubElement(field, "fieldentry").text = value
    _presentation(SubElement(element, "presentation"), item)
    processing = SubElement(element, "resprocessing")
    SubElement(
        SubElement(processing, "outcomes"),
        "decvar",
        maxvalue="100",
        minvalue="0",
        varname="SCORE",
        vartype="Decimal",
    )
    if item.explanation:
        SubElement(_feedback(element, processing, "general_fb", item.explanation), "other")
    # Canvas takes every typed answer that a condition names for a right one, so only choices get feedback.
    for number, answer in enumerate(item.answers if item.kind in ("choice", "choices") else (), 1):
        if answer.feedback:
            _compare(_feedback(element, processing, f"{number}_fb", answer.feedback), "varequal", str(number))
    _scoring(SubElement(processing, "respcondition", {"continue": "No"}), item)
    return element


def _presentation(presentation: Element, item: BankItem) -> None:
    _material(presentation, f"<div>{item.prompt}</div>")
    cardinality = "Multiple" if item.kind == "choices" else "Single"
    if item.kind in ("choice", "choices"):
        choices = SubElement(
            SubElement(presentation, "response_lid", ident=_RESPONSE, rcardinality=cardinality),
            "render_choice",
        )
        for number, answer in enumerate(item.answers, 1):
            _material(SubElement(choices, "response_label", ident=str(number)), answer.text)
    else:
        response = SubElement(presentation, "response_str", ident=_RESPONSE, rcardinality=cardinality)
        blank = SubElement(response, "render_fib", {"fibtype": "Decimal"} if item.kind == "number" else {})
        SubElement(blank, "response_label", ident="answer1")


def _scoring(condition: Element, item: BankItem) -> None:
    test = SubElement(condition, "conditionvar")
    match item.kind:
        case "choice":
            _compare(test, "varequal", str([answer.right for answer in item.answers].index(True) + 1))
        case "choices":
            every = SubElement(test, "and")
            for number, answer in enumerate(item.answers, 1):
                _compare(every if answer.right else SubElement(every, "not"), "varequal", str(number))
        case "number":
            exact = float(item.answers[0].text)
            _compare(either := SubElement(test, "or"), "varequal", digits(exact))
            _compare(between := SubElement(either, "and"), "vargte", digits(exact - item.within))
            _compare(between, "varlte", digits(exact + item.within))
        case "text":
            # Canvas reads these as alternatives, and writes them so itself.
            for answer in (answer for answer in item.answers if answer.right):
                _compare(test, "varequal", answer.text)
        case "essay":
            SubElement(test, "other")
            return
    SubElement(condition, "setvar", action="Set", varname="SCORE").text = "100"


def _feedback(element: Element, processing: Element, name: str, text: str) -> Element:
    """Add feedback to an item. What decides when it is shown goes into the element that is returned."""
    _material(SubElement(SubElement(element, "itemfeedback", ident=name), "flow_mat"), text)
    condition = SubElement(processing, "respcondition", {"continue": "Yes"})
    test = SubElement(condition, "conditionvar")
    SubElement(condition, "displayfeedback", feedbacktype="Response", linkrefid=name)
    return test


def _compare(parent: Element, operator: str, value: str) -> None:
    SubElement(parent, operator, respident=_RESPONSE).text = value


def _material(parent: Element, text: str) -> None:
    SubElement(SubElement(parent, "material"), "mattext", texttype="text/html").text = text
