"""Sending back a form of the admin site."""


def as_shown(client, url):
    context = client.get(url).context
    form, rows = context["adminform"].form, context["inline_admin_formsets"][0].formset
    fields = [field for each in (form, rows.management_form, *rows) for field in each]
    values = {field.html_name: field.value() for field in fields}
    if moment := values.pop("played_at"):
        values |= {"played_at_0": f"{moment:%d/%m/%Y}", "played_at_1": f"{moment:%H:%M:%S}"}
    return {name: value for name, value in values.items() if value is not None}
