from django import template

from scholars.addresses import address_of

register = template.Library()
register.filter("address", address_of)
